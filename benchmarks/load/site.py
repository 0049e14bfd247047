"""The servers that are measured, each in a temporary folder and on a free loopback port."""

import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from tests.machines.services import wait_until
from tests.server import ROOT, Server, listens

CAP = 2 * 2**30


@dataclass(frozen=True)
class Site:
    port: int
    # The web process.
    pid: int
    # For each case, an agent's token and the cookie of a visit that has given its proof.
    tokens: list[str]
    visits: list[str]
    server: Server

    def status(self, name: str) -> int:
        """A number from the kernel's record of the web process."""
        lines = Path(f"/proc/{self.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(f"{name}:"))

    def megabytes(self, name: str = "VmRSS") -> float:
        return self.status(name) * 1024 / 1e6


@contextmanager
def baodao(cases: int, rate_limits: str = "off", *, many_forms: bool = False) -> Iterator[Site]:
    """`serve`, on SQLite, with cases that have all their answers and are not submitted."""
    with tempfile.TemporaryDirectory(prefix="baodao-benchmark-") as folder:
        server = Server(folder, BAODAO_RATE_LIMITS=rate_limits, BAODAO_REQUIRE_MFA="off")
        with server.running("serve"):
            tokens, visits = server.ask("benchmarks.load.inside.open_cases", cases)
            if many_forms:
                server.ask("benchmarks.load.many_forms.spread_cases")
            yield Site(server.port, server.process.pid, tokens, visits, server)


@contextmanager
def capped(cases: int, rate_limits: str = "off") -> Iterator[tuple[Site, httpx.Client]]:
    """With a cap on the web process's address space, which its children inherit."""
    with (
        baodao(cases, rate_limits) as site,
        httpx.Client(base_url=site.server.url, timeout=120, trust_env=False) as client,
    ):
        resource.prlimit(site.pid, resource.RLIMIT_AS, (CAP, CAP))
        yield site, client


@contextmanager
def yardstick(module: str, *arguments: str) -> Iterator[int]:
    """Runs a module of this package on a data folder of its own, and gives its port."""
    with tempfile.TemporaryDirectory(prefix="baodao-benchmark-") as folder:
        server = Server(folder, BAODAO_DATA_DIR=folder)
        command = [sys.executable, "-m", f"benchmarks.load.{module}", str(server.port), *arguments]
        with subprocess.Popen(command, cwd=ROOT, env=server.environment) as process:
            try:
                wait_until(lambda: process.poll() is not None or listens(server.port), 60)
                yield server.port
            finally:
                process.kill()
