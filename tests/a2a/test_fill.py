"""`baodao fill`, against a real server."""

import json
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest

from a2a_api.client.command import main
from tests.office import office_of
from tests.server import ROOT, Server

pytestmark = pytest.mark.real_clock

SAMPLE = ROOT / "fixtures" / "answers" / "mei.json"


@pytest.fixture
def fill(demo_server, capsys):
    def run(token, answers, *options, url=demo_server.url):
        status = main([url, "--token", token, str(answers), "--lang", "en", *options])
        return status, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("options", "binding"), [([], "JSONRPC"), (["--transport", "rest"], "HTTP+JSON"), (["--transport", "grpc"], "GRPC")]
)
def test_the_sample_is_sent_and_submitted(fill, office, options, binding):
    status, printed = fill(office("invite"), SAMPLE, "--final", *options)

    assert (status, printed.count("Uploaded"), f"by {binding}." in printed) == (0, 5, True)
    assert printed.endswith("submitted: 35 of 35 done, waiting on hr.\n")


def test_a_list_of_paths_is_sent_as_pages(fill, office, tmp_path):
    answers = tmp_path / "answers.json"
    answers.write_text(
        json.dumps({"id_front": [str(SAMPLE.with_name(f"id_{side}.png")) for side in ("front", "back")]})
    )

    status, printed = fill(office("invite"), answers)

    assert (status, printed.count("Uploaded id_front")) == (0, 2)


def test_after_a_return_the_same_command_submits_again(fill, office):
    token = office("invite")
    fill(token, SAMPLE, "--final")
    office("send_back", token=token, key="photo")

    status, printed = fill(token, SAMPLE, "--final")

    assert (status, printed.count("Uploaded"), "HR did not return them" in printed) == (0, 1, True)
    assert printed.endswith("submitted: 35 of 35 done, waiting on hr.\n")


def test_it_prints_what_was_refused_and_what_remains_and_then_does_not_submit(fill, office, tmp_path):
    token, answers = office("invite"), tmp_path / "answers.json"
    (tmp_path / "id.png").write_text("not a picture")
    answers.write_text(json.dumps({"mobile": "12", "id_front": "id.png"}))
    status, printed = fill(token, answers)
    refused, remaining = printed.split("Refused:")[1].split("Remaining:")
    assert (status, "mobile (" in refused, "id_front (" in refused, "birthday (" in remaining) == (1, True, True, True)

    assert fill(token, SAMPLE)[0] == 0
    status, printed = fill(token, answers, "--final")
    assert (status, printed.splitlines()[-1]) == (1, "draft: 35 of 35 done, waiting on agent.")


def test_an_answer_that_is_left_to_the_hire_is_not_dropped_unsaid(fill, office, tmp_path):
    token, answers = office("invite"), tmp_path / "answers.json"
    fill(token, SAMPLE)
    answers.write_text(json.dumps({"privacy_ack": True}))

    status, printed = fill(token, answers, "--final")

    assert (status, "Refused:\n  privacy_ack (" in printed, "submitted" in printed) == (1, True, False)


@pytest.mark.parametrize(
    "text", ['{"name": NaN}', '{"name": 1e999}', '{"name": "\\ud800"}', '{"photo": "\\u0000"}', "[]", "{"]
)
def test_a_file_of_answers_that_cannot_be_sent_is_explained_in_one_line(fill, tmp_path, text):
    (answers := tmp_path / "answers.json").write_text(text)

    status, printed = fill("unused", answers)

    assert (status, printed.count("\n"), "answers.json" in printed) == (2, 1, True)


@pytest.mark.parametrize("transport", ["jsonrpc", "rest", "grpc"])
def test_a_wrong_token_is_explained_in_one_line(fill, transport):
    message = "baodao fill: The token is wrong, expired or revoked. Ask the new hire or HR for a new one.\n"

    assert fill("wrong", SAMPLE, "--transport", transport) == (2, message)


def test_a_missing_file_stops_it_before_anything_is_sent(fill, office, tmp_path):
    (answers := tmp_path / "answers.json").write_text(json.dumps({"name": "王小美", "photo": "gone.png"}))
    status, printed = fill(office("invite"), answers)

    assert (status, "gone.png" in printed, "Saved" in printed) == (2, True, False)


def test_it_falls_back_when_a_transport_is_down(fill, office, demo_server):
    card = httpx.get(f"{demo_server.url}/v1.0/.well-known/agent-card.json").json()

    class Gateway(BaseHTTPRequestHandler):
        """Serves the card, hangs up on JSON-RPC and answers 502 to HTTP+JSON."""

        def do_GET(self):
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + json.dumps(card).encode())

        def do_POST(self):
            self.wfile.write(b"HTTP/1.0 502 Bad Gateway\r\n\r\n" if self.path.startswith("/rest") else b"")

    with HTTPServer(("127.0.0.1", 0), Gateway) as gateway:
        url = f"http://127.0.0.1:{gateway.server_port}"
        card["supportedInterfaces"][0]["url"], card["supportedInterfaces"][1]["url"] = url, f"{url}/rest"
        threading.Thread(target=gateway.serve_forever, args=(0.01,)).start()
        status, printed = fill(office("invite"), SAMPLE, url=url)
        gateway.shutdown()

    assert (status, "by GRPC." in printed, printed.count("is down")) == (0, True, 2)


@pytest.mark.parametrize(
    ("decision", "status", "words"),
    [({"do": "approve"}, 0, "approved: "), ({"do": "send_back", "key": "photo"}, 1, "photo (")],
)
def test_the_command_waits_for_hrs_decision_and_needs_no_data_folder(
    demo_server, office, tmp_path, decision, status, words
):
    token, elsewhere = office("invite"), Server(tmp_path)
    command = [*elsewhere.program, "fill", demo_server.url, "--token", token, SAMPLE, "--final", "--wait"]
    with subprocess.Popen(
        command, env=elsewhere.environment, cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as process:
        assert any(line.startswith("Waiting") for line in process.stdout)
        office(token=token, **decision)

        assert (words in process.stdout.read(), process.wait()) == (True, status)
    assert list(tmp_path.iterdir()) == []


def test_waiting_outlasts_a_restart_of_the_server(tmp_path):
    server = Server(tmp_path)
    office = office_of(server)
    with server.running():
        token = office("invite")
        command = [*server.program, "fill", server.url, "--token", token, SAMPLE, "--final", "--wait"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            assert any(line.startswith("Waiting") for line in process.stdout)
            server.stop()
            office("approve", token=token)
            server.start()

            assert ("approved: " in process.stdout.read(), process.wait()) == (True, 0)
