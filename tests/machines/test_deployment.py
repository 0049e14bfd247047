"""The files in deploy/, with only their ports and paths changed. A real nginx stands in front of a real `serve`."""

import ssl
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import grpc
import httpx
import pytest
from a2a.compat.v0_3 import a2a_v0_3_pb2 as old
from a2a.compat.v0_3.a2a_v0_3_pb2_grpc import A2AServiceStub as OldStub
from a2a.types import a2a_pb2 as pb
from a2a.types.a2a_pb2_grpc import A2AServiceStub
from google.protobuf.json_format import MessageToDict, ParseDict

from tests import outside
from tests.a2a.agents import Agent, events_in, result_in
from tests.a2a.certificates import self_signed
from tests.bad_files import padded_png
from tests.machines.services import wait_until
from tests.office import office_of
from tests.server import ROOT, Server, free_ports, listens

pytestmark = pytest.mark.real_clock

LARGEST_FILE = 5 * 2**20


def adapted(name, replacements):
    text = (ROOT / "deploy" / name).read_text()
    for original, replacement in replacements.items():
        assert original in text
        text = text.replace(original, str(replacement))
    return text


@contextmanager
def nginx(folder, port, web_port, grpc_port):
    program, [plain_port] = outside.program("nginx", "/usr/sbin/nginx"), free_ports(1)
    certificate, _key = self_signed(folder, "127.0.0.1")
    changes = {
        ":8000;": f":{web_port};",
        ":8001;": f":{grpc_port};",
        "listen 80;": f"listen 127.0.0.1:{plain_port};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
        "/etc/ssl/baodao": folder,
        "/var/log/nginx": folder,
    }
    # Nothing can be written there, so a body that nginx tried to put in a file would fail.
    temporary = "".join(f"{use}_temp_path spool;" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    main = "daemon off; master_process off; pid nginx.pid; error_log error.log; events {}"
    (folder / "nginx.conf").write_text(f"{main} http {{ {temporary}\n{adapted('nginx.conf', changes)} }}")
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as process:
        try:
            wait_until(lambda: process.poll() is not None or listens(port))
            assert process.poll() is None, (folder / "error.log").read_text()
            (folder / "spool").rmdir()
            (folder / "spool").touch()
            trust, credentials = ssl.create_default_context(cafile=certificate), certificate.read_bytes()
            with (
                httpx.Client(base_url=f"https://127.0.0.1:{port}", verify=trust, timeout=120, trust_env=False) as http,
                grpc.secure_channel(f"127.0.0.1:{port}", grpc.ssl_channel_credentials(credentials)) as channel,
            ):
                yield SimpleNamespace(http=http, channel=channel, plain_url=f"http://127.0.0.1:{plain_port}")
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, [port] = tmp_path_factory.mktemp("proxied"), free_ports(1)
    address = f"https://127.0.0.1:{port}"
    server = Server(folder, BAODAO_PUBLIC_URL=address, BAODAO_GRPC_PROXY_URL=address)
    with (
        nginx(folder, port, server.port, server.grpc_port) as proxy,
        server.running("serve", "--only", "web", "--only", "grpc"),
    ):
        yield SimpleNamespace(**vars(proxy), server=server, office=office_of(server))


def test_a_hire_follows_their_link_and_uploads_the_largest_file(site):
    invitation = site.server.invite()
    site.http.get(invitation["hire_link"], follow_redirects=True).raise_for_status()
    site.http.get("/me/notice")
    form = {"page:case": invitation["case"], "csrfmiddlewaretoken": site.http.cookies["csrftoken"]}
    origin = {"Origin": str(site.http.base_url).rstrip("/")}
    site.http.post("/me/notice", data=form | {"privacy_ack": "yes"}, headers=origin)

    site.http.post("/me/step/documents", data=form, files={"id_front": padded_png(25 * 2**20)}, headers=origin)

    picture = site.http.get("/me/file/id_front")
    assert picture.headers["Content-Type"] == "image/jpeg"
    assert "max-age" in picture.headers["Strict-Transport-Security"]


def test_an_agent_uploads_the_largest_file_and_a_larger_body_is_refused(site, settings):
    agent = Agent(site.office("invite"), http=site.http)

    assert agent.upload("id_front", padded_png(LARGEST_FILE))["document"]["size"] == LARGEST_FILE
    assert site.http.post("/a2a", content=bytes(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)).status_code == 200
    assert site.http.post("/a2a", content=bytes(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)).status_code == 413


def test_an_event_arrives_while_its_stream_is_open(site):
    agent = Agent(site.office("invite"), http=site.http)
    subscribe = {"jsonrpc": "2.0", "id": 1, "method": "tasks/resubscribe", "params": {"id": agent.open_task()}}
    with site.http.stream("POST", "/a2a", json=subscribe, headers=agent.headers) as stream:
        results = (result_in(event["result"]) for line in stream.iter_lines() for event in events_in(line))
        done = next(results)["progress"]["done"]

        site.office("write", token=agent.token, mobile="0912000333")

        assert next(results)["progress"]["done"] == done + 1


def test_grpc_carries_the_largest_file_and_a_stream_in_both_generations(site):
    token, stub = site.office("invite"), A2AServiceStub(site.channel)
    bearer = [("authorization", f"Bearer {token}")]
    metadata = [*bearer, ("a2a-version", "1.0")]
    call = ParseDict({"data": {"skill": "upload_document", "field": "id_front"}}, pb.Part())
    upload = pb.Message(message_id="1", role=pb.ROLE_USER, parts=[call, pb.Part(raw=padded_png(LARGEST_FILE))])

    task = stub.SendMessage(pb.SendMessageRequest(message=upload), metadata=metadata).task
    new_stream = stub.SubscribeToTask(pb.SubscribeToTaskRequest(id=task.id), metadata=metadata)
    old_stream = OldStub(site.channel).TaskSubscription(
        old.TaskSubscriptionRequest(name=f"tasks/{task.id}"), metadata=bearer
    )

    assert result_in(MessageToDict(task))["document"]["size"] == LARGEST_FILE
    assert next(new_stream).task.id == next(old_stream).task.id == task.id
    site.office("write", token=token, mobile="0912000333")
    assert next(new_stream).status_update.task_id == next(old_stream).status_update.task_id == task.id


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / "baodao.service"
    unit.write_text(adapted(unit.name, {"/opt/baodao/.venv/bin/baodao": sys.executable}))

    verified = subprocess.run([outside.program("systemd-analyze"), "verify", unit], capture_output=True, text=True)

    assert verified.returncode == 0
    assert unit.name not in verified.stderr
