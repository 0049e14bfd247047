"""demo, serve and invite, as an operator runs them."""

import json
import os
import signal
import socket
import sqlite3
import subprocess
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tests.server import Server

pytestmark = pytest.mark.real_clock


def one_line_error(server, *arguments):
    done = server.command(*arguments, check=False)
    assert done.returncode == 1
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr


def exported(server):
    return [json.loads(line) for line in server.command("export_hires", "--format", "jsonl").stdout.splitlines()]


def children_of(process):
    # Without -ww, a long path pushes the command's name past the last column.
    listing = subprocess.run(["ps", "-Aww", "-o", "pid=,ppid=,args="], capture_output=True, text=True, check=True)
    rows = [line.split(maxsplit=2) for line in listing.stdout.splitlines()]
    return {int(pid): arguments for pid, parent, arguments in rows if int(parent) == process.pid}


def port_is_free(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


def test_the_demo_has_people_in_every_state_and_keeps_everything_over_a_restart(tmp_path):
    server = Server(tmp_path)
    with server.running():
        access = server.demo
        server.invite("新來的", "new@example.com")
    before = exported(server)
    with server.running():
        assert server.demo == access

    assert exported(server) == before
    assert list(access) == ["url", "hr_user", "hr_password", "hire_link", "agent_token", "employers", "kinds"]
    assert (access["employers"], access["kinds"]) == (["main", "foods"], ["staff", "part_time", "migrant"])
    assert {case["state"] for case in before} == {"draft", "submitted", "returned", "approved", "withdrawn"}
    assert Counter(flag["code"] for case in before for flag in case["flags"])["duplicate_id"] == 2
    assert before[0]["answers"].keys() == {"email", "start_date", "privacy_ack"}
    assert (server.data_dir / "demo.json").stat().st_mode & 0o077 == 0
    assert "holds the demo" in one_line_error(server, "serve")


def test_the_demo_refuses_real_data(tmp_path):
    server = Server(tmp_path)
    server.invite()

    assert "holds real data" in one_line_error(server, "demo")
    assert len(exported(server)) == 1


def test_serve_stops_everything_when_one_process_dies(tmp_path):
    server = Server(tmp_path)
    with server.running("serve"):
        pusher = next(pid for pid, arguments in children_of(server.process).items() if "send_pushes" in arguments)
        os.kill(pusher, signal.SIGKILL)

        assert server.process.wait(60) == 1
    assert "The push sender stopped" in server.log
    assert port_is_free(server.grpc_port)


def test_no_process_outlives_a_killed_server(tmp_path):
    server = Server(tmp_path)
    with server.running("serve"):
        server.process.kill()

        for _ in range(600):
            if port_is_free(server.grpc_port):
                break
            time.sleep(0.1)
        assert port_is_free(server.grpc_port)


@pytest.mark.parametrize("setting", ["BAODAO_PORT", "BAODAO_GRPC_PORT"])
def test_a_busy_port_is_named(tmp_path, setting):
    server = Server(tmp_path)
    with socket.create_server(("127.0.0.1", int(server.environment[setting]))):
        assert setting in one_line_error(server, "demo")


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("BAODAO_PORT", "eighty"),
        ("BAODAO_DEBUG", "maybe"),
        ("BAODAO_PUBLIC_URL", "baodao.example.com"),
        ("BAODAO_PUBLIC_URL", "https://example.com/baodao"),
        ("BAODAO_DATABASE_URL", "mysql://user:hunter2@127.0.0.1/baodao"),
        ("BAODAO_MAIL_URL", "mail.example.com"),
        ("BAODAO_MAIL_FROM", "Example, Inc. <hr@example.com>"),
        ("BAODAO_HR_EMAIL", "hr.example.com"),
        ("BAODAO_KEYS_FILE", "no-such-file"),
        ("BAODAO_DATA_DIR", f"{os.devnull}/data"),
    ],
)
def test_a_malformed_setting_is_named_without_its_value(tmp_path, setting, value):
    message = one_line_error(Server(tmp_path, **{setting: value}), "serve")

    assert setting in message
    assert "hunter2" not in message


def test_the_key_file_serves_as_a_setting_after_a_rotation(tmp_path):
    server = Server(tmp_path)
    server.invite()
    server.command("rotate_keys")
    server.environment["BAODAO_KEYS_FILE"] = str((server.data_dir / "keys/data_keys").rename(tmp_path / "keys"))

    assert "0 damaged" in server.command("verify").stdout


def test_a_lost_or_wrong_key_stops_the_server_before_it_writes(tmp_path):
    server = Server(tmp_path)
    server.invite()
    key_file = Path(server.data_dir, "keys", "data_keys")

    key_file.write_text("some other key, which is certainly long enough")
    assert "at least 32" in one_line_error(server, "serve")
    key_file.write_text("some-other-key-which-is-certainly-long-enough")
    assert "do not match" in one_line_error(server, "serve")
    key_file.unlink()
    assert "There is no data key" in one_line_error(server, "serve")
    assert not key_file.exists()


def test_a_database_that_every_user_could_read_is_closed_to_them(tmp_path):
    server = Server(tmp_path)
    server.invite()
    (database := server.data_dir / "baodao.sqlite3").chmod(0o664)

    # An open connection keeps the log, as a crash does.
    with closing(sqlite3.connect(database)) as other:
        other.execute("UPDATE onboarding_case SET title = 'Clerk'").connection.commit()
        assert len(exported(server)) == 1
        assert [path.stat().st_mode & 0o777 for path in server.data_dir.glob("baodao.sqlite3*")] == [0o660] * 3


def test_invite_names_each_bad_argument(tmp_path):
    message = one_line_error(Server(tmp_path), "invite", "--name", "王小美", "--email", "mei", "--start-date", "1/4")

    assert "--email" in message
    assert "--start-date" in message


def test_an_invitations_link_works_at_once(demo_server):
    invitation = demo_server.invite("林新人", "lin.new@example.com")

    page = httpx.get(invitation["hire_link"], follow_redirects=True, trust_env=False, timeout=60)

    assert page.status_code == 200
    assert "bdl_" not in str(page.url)
