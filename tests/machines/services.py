"""A real PostgreSQL and a real S3 server, each on free loopback ports and in a temporary folder of its own."""

import json
import os
import secrets
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from tests import outside
from tests.server import ROOT, free_ports

# PostgreSQL refuses to run as root.
UNPRIVILEGED = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}


def shared_keys():
    """What `serve` asks for on PostgreSQL."""
    return {"BAODAO_KEYS": secrets.token_urlsafe(48), "BAODAO_SECRET_KEY": secrets.token_urlsafe(48)}


def wait_until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} seconds in vain.")
        time.sleep(0.1)
    return result


class Service:
    """Runs for the length of a `with` block. `stop()` keeps its data, and `start()` brings it back at its address."""

    stop_signal = signal.SIGTERM
    run_as = {}

    def __init__(self, parent=None):
        self.parent, self.process = parent, None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="baodao-service-", dir=self.parent))
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self.stop(signal.SIGQUIT)
        shutil.rmtree(self.folder)

    def start(self):
        with (self.folder / "log").open("a") as log:
            environment = {"HOME": str(self.folder)}
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, env=environment, stdout=log, stderr=log, **self.run_as
            )
        wait_until(lambda: self.process.poll() is not None or self.is_ready())
        assert self.process.poll() is None, (self.folder / "log").read_text()[-3000:]

    def stop(self, how=None):
        if self.process:
            self.process.send_signal(how or self.stop_signal)
            self.process.wait(120)


class Postgres(Service):
    # Its "fast" shutdown, which does not wait for clients. SIGQUIT is a crash.
    stop_signal = signal.SIGINT
    run_as = UNPRIVILEGED

    def prepare(self):
        self.psycopg = outside.module("psycopg")
        initdb = outside.program("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True))
        self.programs, [self.port], self.password = Path(initdb).resolve().parent, free_ports(1), secrets.token_hex()
        (self.folder / "password").write_text(self.password)
        for path in (self.folder, self.folder / "password") if UNPRIVILEGED else ():
            os.chown(path, UNPRIVILEGED["user"], UNPRIVILEGED["group"])
        options = ["-U", "baodao", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "--locale=C.UTF-8"]
        subprocess.run(
            [initdb, *options, "--no-sync", "data"], cwd=self.folder, capture_output=True, check=True, **self.run_as
        )

    def command(self):
        return [self.programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]

    def url(self, database="postgres"):
        return f"postgres://baodao:{self.password}@127.0.0.1:{self.port}/{database}"

    def is_ready(self):
        try:
            self.psycopg.connect(self.url()).close()
        except self.psycopg.OperationalError:
            return False
        return True

    def empty_database(self):
        """Settings for a `Server`."""
        name = f"baodao_{secrets.token_hex(4)}"
        with self.psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return {"BAODAO_DATABASE_URL": self.url(name)}


class S3(Service):
    """SeaweedFS."""

    @staticmethod
    def program():
        return outside.program(ROOT / ".venv-seaweedfs/bin/weed", "weed")

    def prepare(self):
        boto3, config = outside.module("boto3"), outside.module("botocore.config")
        listeners = [f"{part}.port{kind}" for part in ("s3", "master", "volume", "filer") for kind in ("", ".grpc")]
        self.ports = dict(zip(listeners, free_ports(len(listeners)), strict=True))
        self.url, self.secret = f"http://127.0.0.1:{self.ports['s3.port']}", secrets.token_hex()
        credentials = [{"accessKey": "baodao", "secretKey": self.secret}]
        identity = {"name": "baodao", "credentials": credentials, "actions": ["Admin", "Read", "Write", "List"]}
        (self.folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        self.client = boto3.Session("baodao", self.secret, region_name="us-east-1").client(
            "s3", endpoint_url=self.url, config=config.Config(retries={"total_max_attempts": 1}, proxies={})
        )

    def command(self):
        options = self.ports | {
            "dir": self.folder,
            "ip": "127.0.0.1",
            "ip.bind": "127.0.0.1",
            "master.telemetry": "false",
            "master.peers": "none",
            "master.volumeSizeLimitMB": 1000,
            "volume.max": 1000,
            "volume.minFreeSpace": "10MiB",
            "volume.preStopSeconds": 0,
            "filer.localSocket": self.folder / "filer.sock",
            "s3.localSocket": self.folder / "s3.sock",
            "s3.port.iceberg": 0,
            "s3.config": self.folder / "s3.json",
        }
        return [self.program(), "server", "-s3", *(f"-{name}={value}" for name, value in options.items())]

    def is_ready(self):
        """It answers a while before it can store."""
        failures = outside.module("botocore.exceptions")
        try:
            if not self.client.list_buckets()["Buckets"]:
                self.client.create_bucket(Bucket="probe")
            self.client.put_object(Bucket="probe", Key="probe", Body=bytes(4096))
        except (failures.BotoCoreError, failures.ClientError):
            return False
        return True

    def empty_bucket(self):
        """Settings for a `Server`."""
        name = f"baodao-{secrets.token_hex(4)}"
        self.client.create_bucket(Bucket=name)
        return {
            "BAODAO_S3_BUCKET": name,
            "BAODAO_S3_URL": self.url,
            "BAODAO_S3_REGION": "us-east-1",
            "BAODAO_S3_ACCESS_KEY": "baodao",
            "BAODAO_S3_SECRET_KEY": self.secret,
        }

    def names_in(self, bucket):
        pages = self.client.get_paginator("list_objects_v2").paginate(Bucket=bucket)
        return sorted(entry["Key"] for page in pages for entry in page.get("Contents", []))
