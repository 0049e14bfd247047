"""A real `serve` with an https address. The tests stand where its proxy would."""

import json
import socket
import time
from urllib.parse import urlsplit

import grpc
import httpx
import pytest

from tests.server import Server

pytestmark = pytest.mark.real_clock

HOST = "baodao.example.com"
CSRF = "a" * 32
PLANTED = "Z199999990"


@pytest.fixture(scope="module")
def server(tmp_path_factory, provider):
    folder = tmp_path_factory.mktemp("https")
    server = Server(
        folder,
        BAODAO_PUBLIC_URL=f"https://{HOST}",
        BAODAO_OIDC_URL=provider,
        BAODAO_OIDC_CLIENT_ID="baodao",
        BAODAO_OIDC_CLIENT_SECRET=PLANTED,
        no_proxy="*",
    )
    server.take_a_head_start()
    elsewhere = (server.data_dir / "baodao.sqlite3").rename(folder / "db.sqlite3")
    server.environment["BAODAO_DATABASE_URL"] = f"sqlite:///{elsewhere}"
    with server.running("serve"):
        yield server


def request(server, path, method="GET", *, caller="192.0.2.1", headers=(), **options):
    proxied = {"Host": HOST, "X-Forwarded-Proto": "https", "X-Forwarded-For": caller, "Accept-Language": "en"}
    return httpx.request(
        method, server.url + path, headers=proxied | dict(headers), trust_env=False, timeout=60, **options
    )


def guess(server, username, caller):
    headers = {"Cookie": f"csrftoken={CSRF}", "X-CSRFToken": CSRF, "Origin": f"https://{HOST}"}
    data = {"username": username, "password": PLANTED}
    return request(server, "/admin/login/", "POST", caller=caller, headers=headers, data=data).text


def session_of(response):
    return {"Cookie": f"sessionid={response.cookies['sessionid']}"}


def logged(server, text):
    deadline = time.monotonic() + 120
    while text not in server.log:
        assert time.monotonic() < deadline, server.log
        time.sleep(0.2)
    return next(json.loads(line) for line in server.log.splitlines() if text in line)


def test_what_is_missing_is_named_at_the_start(server):
    assert "baodao.W203 There is no mail server" in server.log


def test_plain_http_is_redirected_except_for_the_health_check(server):
    plain = httpx.get(f"{server.url}/admin/login/", trust_env=False, timeout=60)
    proxied = request(server, "/admin/login/")

    assert (plain.status_code, plain.headers["Location"]) == (301, f"https://{HOST}/admin/login/")
    assert httpx.get(f"{server.url}/healthz", headers={"Host": "web1"}, trust_env=False, timeout=60).status_code == 200
    assert proxied.status_code == 200
    assert "max-age=31536000" in proxied.headers["Strict-Transport-Security"]
    assert "Secure" in proxied.headers["Set-Cookie"]


def test_single_sign_on_works_from_the_settings_alone(server, provider):
    server.python("from tests.signin.staff import make_user; make_user('kim')")
    with httpx.Client(trust_env=False, timeout=60) as outside:
        outside.put(f"{provider}/users/kim", json={"email": "kim@example.com", "email_verified": True})
        start = request(server, "/admin/login/sso/")
        back = outside.post(start.headers["Location"], data={"sub": "kim"}).headers["Location"]
    assert back.startswith(f"https://{HOST}/admin/login/sso/callback/")

    arrival = request(server, back.removeprefix(f"https://{HOST}"), headers=session_of(start))

    assert (
        request(server, "/admin/", headers=session_of(arrival)).headers["Location"] == "/admin/account/authenticator/"
    )


def test_another_process_knows_the_failed_attempts_and_the_proxys_word_on_the_address_counts(server):
    for attempt in range(5):
        # The proxy appends the caller's address to whatever the caller claimed.
        assert "password is wrong" in guess(server, "amy", caller=f"198.51.100.{attempt}, 192.0.2.7")

    elsewhere = server.python(
        "from django.test import Client\n"
        "client = Client(headers={'Host': 'localhost', 'Accept-Language': 'en'})\n"
        "print(client.post('/admin/login/', {'username': 'amy', 'password': 'x'}, secure=True).text)"
    )

    assert "Too many attempts" in elsewhere
    assert server.log.count("came from 192.0.2.7") == 5
    assert "198.51.100" not in server.log


def test_no_planted_value_reaches_the_log_whatever_goes_wrong(server):
    invitation = server.invite(email=f"{PLANTED}@example.com")
    link, token = urlsplit(invitation["hire_link"]).path, invitation["agent_token"]
    bearer = {"Authorization": f"Bearer {token}", "A2A-Version": "1.0"}

    assert request(server, f"{link}?{PLANTED}").status_code == 302
    assert request(server, f"{link}/{PLANTED}").status_code == 404
    assert request(server, "/", headers={"Host": f"{PLANTED}.example"}).status_code == 400
    assert request(server, "/admin/login/", "POST", headers={"Origin": f"https://{PLANTED}.example"}).status_code == 403
    request(server, "/a2a", "POST", headers=bearer, content=f'{{"method": "{PLANTED}')
    guess(server, PLANTED, caller="192.0.2.2")
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(f"{PLANTED} {link} HTTP/1.1\r\n\r\n".encode())
        assert b" 400 " in connection.recv(100)

    # A job whose error quotes a value, and a database whose errors do.
    server.python(
        "from django.db import connection; from django_q.tasks import async_task\n"
        f"async_task('builtins.int', '{PLANTED}')\n"
        "connection.cursor().execute('ALTER TABLE onboarding_credential RENAME TO aside')\n"
        f"connection.cursor().execute('CREATE VIEW onboarding_credential AS SELECT * FROM {PLANTED}')"
    )
    page = request(server, link)
    assert request(server, "/a2a/rest/tasks", headers=bearer).status_code >= 500
    with grpc.insecure_channel(f"127.0.0.1:{server.grpc_port}", [("grpc.enable_http_proxy", 0)]) as channel:
        call = channel.unary_unary("/lf.a2a.v1.A2AService/ListTasks")
        for payload, code in ((PLANTED.encode(), "INVALID_ARGUMENT"), (b"", "INTERNAL")):
            with pytest.raises(grpc.RpcError) as raised:
                call(payload, metadata=[(name.lower(), value) for name, value in bearer.items()], timeout=60)
            assert raised.value.code().name == code

    failure = logged(server, page.headers["X-Request-ID"])
    assert failure["errors"][0]["type"] == "django.db.utils.OperationalError"
    assert logged(server, "The job builtins.int failed")["errors"][0]["type"] == "ValueError"
    assert logged(server, "django_q/monitor.py")["level"] == "ERROR"
    assert '"route": "/start/<str:secret>"' in server.output
    assert '"method": "gRPC"' in server.output
    for secret in (PLANTED, link[-20:], token[-20:]):
        assert secret.lower() not in (server.log + server.output).lower()
    results = server.python("from django_q.models import Task; print([task.result for task in Task.objects.all()])")
    assert "ValueError" in results
    assert PLANTED not in results
