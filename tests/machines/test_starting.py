"""What `serve` refuses, and what `--only` leaves out."""

import socket
import sys

import httpx
import pytest

from tests import outside
from tests.machines.services import shared_keys
from tests.server import ROOT, Server, free_ports

pytestmark = pytest.mark.real_clock


def refusal(server):
    done = server.command("serve", check=False)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    return done.stderr


@pytest.fixture
def stopped_database():
    outside.module("psycopg")
    return {"BAODAO_DATABASE_URL": f"postgres://baodao:hunter2@127.0.0.1:{free_ports(1)[0]}/baodao"}


def test_postgresql_asks_for_keys_that_every_machine_has(tmp_path, stopped_database):
    assert "Set BAODAO_KEYS and BAODAO_SECRET_KEY" in refusal(Server(tmp_path, **stopped_database))


def test_a_database_that_does_not_answer_is_named_without_its_password(tmp_path, stopped_database):
    message = refusal(Server(tmp_path, **stopped_database, **shared_keys()))

    assert "The database cannot be opened" in message
    assert "hunter2" not in message


@pytest.mark.parametrize(("package", "extra"), [("psycopg", "postgres"), ("boto3", "s3")])
def test_a_missing_extra_is_named(tmp_path, stopped_database, package, extra):
    without = f"import sys; sys.modules[{package!r}] = None; from config.cli import main; main()"
    settings = stopped_database | {"BAODAO_S3_BUCKET": "files", "PYTHONPATH": str(ROOT)}

    assert f"'.[{extra}]'" in refusal(Server(tmp_path, (sys.executable, "-c", without), **settings))


def test_parts_share_a_new_sqlite_folder_and_claim_only_their_own_ports(tmp_path, machines):
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        machines(
            "web", "web", "worker", BAODAO_DATA_DIR=str(tmp_path), BAODAO_GRPC_PORT=str(taken.getsockname()[1])
        ) as (first, second, worker),
    ):
        for web in (first, second):
            assert httpx.get(f"{web.url}/healthz", trust_env=False, timeout=60).json() == {"ready": True}
            assert "Make the first account at" in web.output
        with pytest.raises(httpx.ConnectError):
            httpx.get(worker.url, trust_env=False)
    assert [server.process.returncode for server in (first, second, worker)] == [0, 0, 0]
