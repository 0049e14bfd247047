"""The suite never touches a live installation."""

import hashlib
import os
import socket
import subprocess
import sys

import pytest

from tests.server import ROOT, Server

# Between them these write answers, files, keys and mail, in this process and in real servers.
WRITING_TESTS = ["tests/core/test_people.py", "tests/core/test_commands.py::test_an_invitations_link_works_at_once"]
OF_THIS_RUN = ("PYTEST", "TEST_ON_POSTGRES")


def fingerprint(folder):
    return {
        path: (path.stat().st_mtime_ns, path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest())
        for path in [folder, *folder.rglob("*")]
    }


@pytest.mark.real_clock
def test_a_test_run_ignores_the_live_installation_that_its_environment_names(tmp_path):
    live = Server(tmp_path)
    live.invite()
    before = fingerprint(live.data_dir)
    with socket.create_server(("127.0.0.1", 0)) as trap:
        address = f"127.0.0.1:{trap.getsockname()[1]}"
        environment = {name: value for name, value in os.environ.items() if not name.startswith(OF_THIS_RUN)} | {
            "BAODAO_DATA_DIR": str(live.data_dir),
            "BAODAO_DATABASE_URL": f"postgres://live@{address}/live",
            "BAODAO_MAIL_URL": f"smtp://{address}",
            "BAODAO_S3_BUCKET": "live",
            "BAODAO_S3_URL": f"http://{address}",
            "DJANGO_SETTINGS_MODULE": "config.settings",
        }

        run = subprocess.run(
            [sys.executable, ROOT / "manage.py", "test", "-n0", *WRITING_TESTS], env=environment, capture_output=True
        )

        trap.setblocking(False)
        with pytest.raises(BlockingIOError):
            trap.accept()
    assert run.returncode == 0, run.stdout.decode()
    assert fingerprint(live.data_dir) == before
