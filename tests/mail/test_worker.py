"""The real worker, of a real `serve`."""

import pytest

from tests.machines.services import wait_until
from tests.server import Server

pytestmark = pytest.mark.real_clock


def test_the_worker_sends_to_the_configured_server_and_keeps_the_schedule(tmp_path, mail_server):
    server = Server(tmp_path, BAODAO_MAIL_URL=f"smtp://127.0.0.1:{mail_server.port}")
    with server.running("serve", "--only", "worker"):
        server.invite(email="mei.wang@example.com")
        wait_until(lambda: mail_server.messages)
        scheduled = server.python("from django_q.models import Schedule; print(*Schedule.objects.all())")
    assert mail_server.recipients == ["mei.wang@example.com"]
    assert f"{server.url}/start/" in mail_server.messages[0].get_body(["plain"]).get_content()
    assert {"onboarding.mail.delivery.send_due", "onboarding.mail.reminders.queue_todays"} <= set(scheduled.split())
    assert "mei.wang" not in server.log
