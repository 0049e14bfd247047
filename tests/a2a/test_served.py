"""What needs a server of its own: the death of every process, and a proxy in front."""

import subprocess
from contextlib import ExitStack

import httpx
import pytest

from a2a_api.tasks.streams import MAX_STREAMS
from tests.a2a.agents import Agent, result_in
from tests.office import office_of
from tests.server import Server

pytestmark = pytest.mark.real_clock


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    settings = {"BAODAO_PUSH_ALLOW": "127.0.0.1", "BAODAO_TRUSTED_PROXIES": "127.0.0.1"}
    with Server(tmp_path_factory.mktemp("served"), **settings).running("serve") as running:
        yield running


@pytest.fixture
def waiting_client(server, tmp_path):
    """Starts `baodao fill --wait`, and gives a function that reads its output up to a line."""
    (answers := tmp_path / "answers.json").write_text("{}")
    with ExitStack() as stack:

        def start(token):
            command = [*server.program, "fill", server.url, answers, "--token", token, "--wait"]
            process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
            stack.callback(process.kill)
            return lambda words: any(words in line for line in process.stdout)

        yield start


def test_kill_9_between_a_change_and_its_push_loses_nothing(server, receiver, waiting_client):
    receiver.statuses, office = [503] * 100, office_of(server)
    with httpx.Client(base_url=server.url) as http:
        agent = Agent(office("invite"), http=http)
        task_id, client_prints = agent.open_task(), waiting_client(agent.token)
        assert client_prints("Waiting")
        agent.hook(task_id, receiver.url, authentication={"schemes": ["Bearer"], "credentials": "hook-key"})
        agent.submit(name="王小美")
        receiver.next()
        agent.submit(gender="female")
        # Its children end with it.
        server.process.kill()
        server.process.wait()
        office("write", token=agent.token, mobile="0912000333")

        receiver.statuses.clear()
        server.start("serve")
        heard = [4]
        while heard[-1] < 6:
            delivery = receiver.next()
            heard.append(result_in(delivery.body)["progress"]["done"])

        assert (heard == sorted(heard), set(heard)) == (True, {4, 5, 6})
        assert delivery.headers["Authorization"] == "Bearer hook-key"
        assert result_in(agent.task(task_id)) == result_in(delivery.body)
        assert client_prints("6 of 34 done")
    assert not any(secret in server.log for secret in (agent.token, "hook-key", "0912000333"))


def test_behind_a_trusted_proxy_each_client_has_its_own_limits(server):
    with httpx.Client(base_url=server.url, timeout=120) as http, ExitStack() as streams:
        path = f"/v1/tasks/{Agent(http=http).enquire()['id']}:subscribe"

        def subscribe(forwarded_for):
            stream = http.stream("GET", path, headers={"X-Forwarded-For": forwarded_for})
            return streams.enter_context(stream).status_code

        assert {subscribe("192.0.2.7") for _ in range(MAX_STREAMS)} == {200}
        assert (subscribe("198.51.100.1, 192.0.2.7"), subscribe("192.0.2.8")) == (429, 200)
