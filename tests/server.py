"""The product as its users run it: `manage.py` in other processes, on free loopback ports and a folder of its own."""

import fcntl
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.forks import Fork

ROOT = Path(__file__).resolve().parent.parent
MANAGE = (sys.executable, ROOT / "manage.py")
# Variables that may name a live installation.
LIVE = ("BAODAO_", "AWS_", "PG")
NO_AWS_ACCOUNT = {
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
}

SEED_THE_DEMO = """
from fixtures.demo import demo_load
from onboarding.services.installation import installation_prepare

installation_prepare(demo=True)
demo_load()
"""
SHELL = ("shell", "--no-imports", "-c")
RUN_EACH_LINE = """
import contextlib, io, json, os, sys, traceback
from django.db import connections

# The access log writes to standard output too.
replies = open(os.dup(1), "w")
os.dup2(2, 1)
for line in sys.stdin:
    printed, error = io.StringIO(), ""
    try:
        with contextlib.redirect_stdout(printed):
            exec(json.loads(line), {})
    except Exception:
        error = traceback.format_exc()
    connections.close_all()
    print(json.dumps([printed.getvalue(), error]), file=replies, flush=True)
"""
# With one of these, a copy of another server's data would be of no use.
DATA_OF_ITS_OWN = {"BAODAO_DATABASE_URL", "BAODAO_FORM_DIR", "BAODAO_KEYS", "BAODAO_SECRET_KEY"}


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Server:
    """Keyword arguments are added to the environment, which otherwise has no BAODAO_ setting of this machine's."""

    # Where a test run keeps the data that it makes once. Outside one, every server starts from nothing.
    originals = None

    def __init__(self, folder, program=MANAGE, *, from_nothing=False, **settings):
        self.folder, self.program, self.from_nothing = Path(folder), program, from_nothing
        self.data_dir, self.log_path = self.folder / "data", self.folder / "server.log"
        self.output_path = self.folder / "server.out"
        self.port, self.grpc_port = free_ports(2)
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(LIVE)} | {
            **NO_AWS_ACCOUNT,
            "BAODAO_DATA_DIR": str(self.data_dir),
            "BAODAO_PORT": str(self.port),
            "BAODAO_GRPC_PORT": str(self.grpc_port),
            "BAODAO_OCR": "off",
            # Each start would cost another process. An empty value gives the default.
            "BAODAO_BACKUP_DAYS": "0",
            # Named, so that no first run stands before the desk.
            "BAODAO_EMPLOYER": "範例股份有限公司",
            "BAODAO_HR_EMAIL": "hr@example.com",
            **settings,
        }
        self.process = self.shell = None

    def copy_data(self, name, make):
        """Take a copy of the data that `make(server)` leaves. It is called once a run, by the first worker to ask."""
        original = self.originals / name
        with original.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not original.exists():
                maker = Server(tempfile.mkdtemp(dir=self.originals))
                make(maker)
                maker.data_dir.rename(original)
        shutil.copytree(original, self.data_dir)

    def take_a_head_start(self, *, demo=False):
        """Spares a new installation the migrations and, for the demo, its people."""
        if self.from_nothing or not self.originals or self.data_dir.exists() or DATA_OF_ITS_OWN & set(self.environment):
            return
        if demo:
            self.copy_data("demo", lambda server: server.python(SEED_THE_DEMO))
        else:
            self.copy_data("migrated", lambda server: server.command("migrate"))

    def _begin(self, arguments, output, log):
        """A benchmark and a test of the first start get a new interpreter, as a user does."""
        forks = self.originals and self.program == MANAGE and not self.from_nothing
        return (Fork if forks else subprocess.Popen)(
            [*self.program, *map(str, arguments)], env=self.environment, cwd=self.folder, stdout=output, stderr=log
        )

    def command(self, *arguments, check=True):
        """Run a management command on this server's data."""
        with tempfile.NamedTemporaryFile() as output, tempfile.NamedTemporaryFile() as log:
            process = self._begin(arguments, output, log)
            try:
                code = process.wait()
            finally:
                process.kill()
            done = subprocess.CompletedProcess(arguments, code, *(Path(one.name).read_text() for one in (output, log)))
        assert not check or done.returncode == 0, done.stderr
        return done

    def invite(self, name="王小美", email="mei.wang@example.com", *more):
        """A new case: its `case`, `hire_link` and `agent_token`."""
        self.take_a_head_start()
        arguments = ["--name", name, "--email", email, "--start-date", "2027-01-04", "--agent-token", "--json", *more]
        return json.loads(self.command("invite", *arguments).stdout)

    def python(self, code):
        """Run code inside the product, on this server's data, and return what it printed."""
        self.take_a_head_start()
        if not self.process or self.process.poll() is not None:
            return self.command(*SHELL, code).stdout
        # Beside a running server, one process takes all such code.
        if not self.shell:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            command = [*self.program, *SHELL, RUN_EACH_LINE]
            self.shell = subprocess.Popen(command, env=self.environment, cwd=self.folder, **pipes)
        try:
            print(json.dumps(code), file=self.shell.stdin, flush=True)
            printed, error = json.loads(self.shell.stdout.readline())
        except BaseException:
            # Or the next caller would get this one's reply.
            self.end_shell()
            raise
        assert not error, error
        return printed

    def end_shell(self):
        if shell := self.shell:
            self.shell = None
            shell.kill()
            shell.communicate()

    def ask(self, function, *arguments):
        """What a function, named by its dotted path, returns inside the product. Both ways it must be JSON."""
        module = function.rpartition(".")[0]
        code = f"import json, {module}; print(json.dumps({function}(*{arguments})))"
        return json.loads(self.python(code).splitlines()[-1])

    @property
    def demo(self):
        return json.loads((self.data_dir / "demo.json").read_text())

    @property
    def log(self):
        return self.log_path.read_text()

    @property
    def output(self):
        """What it has printed since it was last started. Problems are in `log`."""
        return self.output_path.read_text()

    def launch(self, *arguments):
        self.take_a_head_start(demo=arguments[0] == "demo")
        with self.log_path.open("a") as log, self.output_path.open("w") as output:
            self.process = self._begin(arguments, output, log)

    def wait_until_ready(self):
        """It announces itself once its ports take connections."""
        deadline = time.monotonic() + 240
        while time.monotonic() < deadline and self.process.poll() is None:
            if " is running" in self.output:
                return
            time.sleep(0.05)
        self.stop()
        raise AssertionError(f"It did not start:\n{self.log}")

    def start(self, command="demo", *arguments):
        self.launch(command, *arguments)
        self.wait_until_ready()

    def stop(self):
        self.end_shell()
        self.process.terminate()
        try:
            self.process.wait(30)
        except subprocess.TimeoutExpired:
            self.process.kill()
            raise

    @contextmanager
    def running(self, command="demo", *arguments):
        self.start(command, *arguments)
        try:
            yield self
        finally:
            self.stop()
