"""The fault drill with one kill of each kind, on the database that the suite is run on."""

import os
import subprocess
import sys

import pytest

from benchmarks.faults.disk import small_disk
from benchmarks.faults.drill import NO_DISK
from tests.machines.services import S3
from tests.server import ROOT


@pytest.mark.database
@pytest.mark.real_clock
@pytest.mark.timeout(1200)
def test_no_fault_loses_a_write_or_leaves_a_caller_in_doubt(request):
    on_postgres = request.config.getoption("postgres")
    if on_postgres:
        # The drill starts servers of its own, and would fail where a test should skip.
        request.getfixturevalue("postgres")
        S3.program()
    with small_disk() as disk:
        # Only root may mount one. Anybody else drills the other faults, but CI must drill them all.
        untried = [] if disk or os.environ.get("CI") == "true" else [NO_DISK]
    options = ["--kills", "2", "--database", "postgresql" if on_postgres else "sqlite"]

    drill = subprocess.run(
        [sys.executable, "-m", "benchmarks.faults", *options], cwd=ROOT, capture_output=True, text=True
    )

    failures = drill.stdout.partition("invitations delivered")[2].splitlines()[1:]
    assert (drill.returncode, failures) == (len(untried), untried), drill.stdout + drill.stderr
    assert "of those, lost: 0" in drill.stdout
