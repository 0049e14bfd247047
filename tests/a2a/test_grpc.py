"""What only gRPC has: its command, TLS, and messages that are not JSON."""

import signal
import socket
import subprocess

import grpc
import pytest
from a2a.compat.v0_3 import a2a_v0_3_pb2 as old
from a2a.compat.v0_3.a2a_v0_3_pb2_grpc import A2AServiceStub as OldStub
from a2a.types import a2a_pb2 as pb
from a2a.types.a2a_pb2_grpc import A2AServiceStub
from django.core.management import CommandError, call_command
from google.protobuf.json_format import ParseDict

from tests.a2a.certificates import self_signed
from tests.server import Server

pytestmark = pytest.mark.real_clock

V1 = [("a2a-version", "1.0")]


def sending(data):
    return ParseDict({"message": {"parts": [{"data": data}]}}, pb.SendMessageRequest(), max_recursion_depth=1000)


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 1


@pytest.fixture
def channel(demo_server):
    with grpc.insecure_channel(f"127.0.0.1:{demo_server.grpc_port}") as opened:
        yield opened


def not_a_number():
    request = sending({})
    request.message.parts[0].data.number_value = float("nan")
    return request.SerializeToString()


BAD_REQUESTS = {
    "not protobuf": (lambda: b"\xff\xff\xff", "INVALID_ARGUMENT", "not a SendMessageRequest"),
    "deep": (lambda: sending(nested(45)).SerializeToString(), "INVALID_ARGUMENT", "deeply"),
    "wide": (lambda: sending({"a": [1] * 30_000}).SerializeToString(), "INVALID_ARGUMENT", "values"),
    "NUL": (lambda: sending({"skill": "a\0"}).SerializeToString(), "INVALID_ARGUMENT", "NUL"),
    "NaN": (not_a_number, "INVALID_ARGUMENT", "out of range"),
    "oversized": (lambda: bytes(13 * 2**20), "RESOURCE_EXHAUSTED", "larger"),
}


@pytest.mark.parametrize(("make", "code", "words"), BAD_REQUESTS.values(), ids=BAD_REQUESTS)
def test_a_malformed_request_is_a_protocol_error(channel, make, code, words):
    with pytest.raises(grpc.RpcError) as refusal:
        channel.unary_unary("/lf.a2a.v1.A2AService/SendMessage")(make(), metadata=V1)

    assert (refusal.value.code().name, words in refusal.value.details()) == (code, True)


def test_the_new_service_asks_for_its_version_and_the_refusal_is_logged(channel, demo_server):
    with pytest.raises(grpc.RpcError, match=r"A2A-Version: 1\.0"):
        A2AServiceStub(channel).ListTasks(pb.ListTasksRequest())

    assert any(
        "A2AService.ListTasks" in line and "FAILED_PRECONDITION" in line for line in demo_server.output.splitlines()
    )


def test_the_old_service_lists_and_deletes_push_configs(channel, office):
    stub, bearer = OldStub(channel), [("authorization", "Bearer " + office("invite"))]
    hook = {"id": "a", "url": "https://agent.example/"}
    send = {
        "message": {"content": [{"data": {"data": {"skill": "get_status"}}}]},
        "configuration": {"pushNotification": hook},
    }
    task = stub.SendMessage(ParseDict(send, old.SendMessageRequest()), metadata=bearer).task
    listing = old.ListTaskPushNotificationConfigRequest(parent=f"tasks/{task.id}")
    (config,) = stub.ListTaskPushNotificationConfig(listing, metadata=bearer).configs
    stub.DeleteTaskPushNotificationConfig(
        old.DeleteTaskPushNotificationConfigRequest(name=config.name), metadata=bearer
    )

    assert not stub.ListTaskPushNotificationConfig(listing, metadata=bearer).configs


def test_it_speaks_tls_and_stops_on_sigterm(tmp_path):
    certificate, key = self_signed(tmp_path, "127.0.0.1")
    server = Server(tmp_path, BAODAO_GRPC_TLS_CERT=str(certificate), BAODAO_GRPC_TLS_KEY=str(key))
    server.invite()
    trust = grpc.ssl_channel_credentials(certificate.read_bytes())
    command = [*server.program, "serve_grpc", "--skip-checks"]
    with (
        subprocess.Popen(command, env=server.environment) as process,
        grpc.secure_channel(f"127.0.0.1:{server.grpc_port}", trust) as channel,
    ):
        try:
            send = A2AServiceStub(channel).SendMessage
            reply = send(sending({"skill": "get_requirements"}), metadata=V1, wait_for_ready=True, timeout=120)
        finally:
            process.send_signal(signal.SIGTERM)

    assert (len(reply.message.parts[0].data.struct_value["groups"]), process.returncode) == (16, 0)


def test_it_will_not_start_off_loopback_in_clear_or_on_a_busy_port(settings):
    settings.BAODAO_GRPC_HOST = "192.0.2.1"
    with pytest.raises(CommandError, match="BAODAO_GRPC_PROXY_URL"):
        call_command("serve_grpc")

    with socket.create_server(("127.0.0.1", 0)) as taken:
        settings.BAODAO_GRPC_HOST, settings.BAODAO_GRPC_PORT = taken.getsockname()
        with pytest.raises(CommandError, match="BAODAO_GRPC_PORT"):
            call_command("serve_grpc")
