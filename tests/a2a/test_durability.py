"""Tasks and pushes across the death of every process."""

import httpx
import pytest

from tests.a2a.agents import Agent, result_in
from tests.a2a.processes import office_of
from tests.server import Server

pytestmark = pytest.mark.real_clock


def test_kill_9_between_a_change_and_its_push_loses_nothing(tmp_path, receiver):
    server = Server(tmp_path, BAODAO_PUSH_ALLOW="127.0.0.1")
    receiver.statuses = [503] * 100
    with server.running("serve"), office_of(server) as office, httpx.Client(base_url=server.url) as http:
        agent = Agent(office("invite"), http=http)
        task_id = agent.open_task()
        agent.hook(task_id, receiver.url, authentication={"schemes": ["Bearer"], "credentials": "hook-key"})
        agent.submit(name="王小美")
        receiver.next()
        agent.submit(gender="female")
        # Its children end with it.
        server.process.kill()
        server.process.wait()
        office("write", token=agent.token, mobile="0912000333")

        server.start("serve")
        receiver.statuses.clear()
        heard = [4]
        while heard[-1] < 6:
            delivery = receiver.next()
            heard.append(result_in(delivery.body)["progress"]["done"])

        assert (heard == sorted(heard), set(heard)) == (True, {4, 5, 6})
        assert delivery.headers["Authorization"] == "Bearer hook-key"
        assert result_in(agent.task(task_id)) == result_in(delivery.body)
    assert not any(secret in server.log for secret in (agent.token, "hook-key", "0912000333"))
