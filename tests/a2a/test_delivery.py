"""The sender, against listeners of the test's own on loopback."""

import asyncio
import socket
import ssl
import threading
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission, User
from django.urls import reverse

from a2a_api.models import Push, PushConfig
from a2a_api.push import delivery, outbox
from a2a_api.push.sender import Sender
from a2a_api.tasks.lifecycle import tasks_expire
from tests import cases
from tests.a2a.agents import V1, Agent, result_in
from tests.a2a.certificates import self_signed
from tests.a2a.receivers import Receiver


def attempt():
    """One round of the sender's work, on this thread. The errors, with "" for each success."""
    errors = []
    for push in outbox.pushes_claim(100):
        errors.append(error := asyncio.run(delivery.deliver(push)))
        outbox.push_failed(push, error) if error else outbox.push_done(push)
    return errors


@pytest.fixture
def sender(transactional_db):
    sender = Sender()
    thread = threading.Thread(target=asyncio.run, args=(sender.run(),))
    thread.start()
    yield
    sender.stop()
    thread.join()


@pytest.fixture
def lookups(monkeypatch):
    """A resolver for which every name is the test's own loopback. Lists what it was asked."""
    asked, real = [], socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *rest: asked.append(host) or real("127.0.0.1", *rest))
    return asked


def test_each_subscriber_gets_its_own_generation_and_its_credentials(agent, receiver):
    task_id = agent.open_task()
    agent.hook(task_id, receiver.url, token="check", authentication={"schemes": ["Bearer"]})
    config = {
        "taskId": task_id,
        "url": f"{receiver.url}/1",
        "authentication": {"scheme": "Basic", "credentials": "eA=="},
    }
    agent.rpc("CreateTaskPushNotificationConfig", config, V1)
    cases.write(agent.case, {"name": "王小美"})
    assert attempt() == ["", ""]
    old, new = sorted([receiver.next(), receiver.next()], key=lambda each: each.path)

    assert (old.body["kind"], old.headers["X-A2A-Notification-Token"], old.headers["Authorization"]) == (
        "task",
        "check",
        None,
    )
    assert (new.body["task"]["status"]["state"], new.headers["Authorization"]) == (
        "TASK_STATE_INPUT_REQUIRED",
        "Basic eA==",
    )
    assert result_in(old.body) == result_in(new.body["task"]) == agent.call("get_status")
    assert not Push.objects.exists()


def test_a_failure_is_retried_with_growing_pauses_and_later_pushes_wait_their_turn(agent, receiver, clock):
    clock.move_to(agent.case.updated_at, tick=False)
    agent.hook(agent.open_task(), receiver.url)
    agent.submit(name="王小美")
    agent.submit(gender="female")
    receiver.statuses = [500, 307]
    rounds = []
    for _second in range(5):
        rounds.append(attempt())
        clock.shift(timedelta(seconds=1))

    assert rounds == [["The receiver answered HTTP 500."], ["The receiver answered HTTP 307."], [], [""], [""]]
    deliveries = [receiver.next() for _ in range(receiver.deliveries.qsize())]
    assert [(each.path, result_in(each.body)["progress"]["done"]) for each in deliveries] == [("/hook", 4)] * 3 + [
        ("/hook", 5)
    ]


def test_a_push_that_a_dead_sender_had_claimed_is_due_again(agent, receiver, clock):
    agent.hook(agent.open_task(), receiver.url)
    agent.submit(name="王小美")
    assert (len(outbox.pushes_claim(100)), attempt()) == (1, [])

    clock.shift(outbox.LEASE)
    assert attempt() == [""]


def test_a_silent_receiver_times_out(agent, receiver, monkeypatch):
    monkeypatch.setattr(outbox, "ATTEMPT_SECONDS", 0.1)
    receiver.awake.clear()
    agent.hook(agent.open_task(), receiver.url)
    agent.submit(name="王小美")

    assert attempt() == ["No answer in time."]


def test_silent_receivers_delay_nobody_else(sender, agent, receiver, monkeypatch):
    monkeypatch.setattr(outbox, "ATTEMPT_SECONDS", 600)
    silent, other = Receiver(), Agent.of(agent.case)
    silent.awake.clear()
    for number in range(10):
        other.hook(other.open_task(), f"{silent.url}/{number}")
    other.submit(gender="female")
    assert len({silent.next().path for _ in range(10)}) == 10

    agent.hook(agent.open_task(), receiver.url)
    agent.submit(name="王小美")
    assert result_in(receiver.next().body)["progress"]["done"] == 5
    silent.close()


def test_a_name_that_resolves_to_loopback_is_never_called(agent, receiver, lookups):
    agent.hook(agent.open_task(), f"https://agent.example:{receiver.server_port}/")
    agent.submit(name="王小美")

    assert "private" in attempt()[0]
    assert (lookups, receiver.deliveries.qsize()) == (["agent.example"], 0)


@pytest.mark.parametrize(
    ("host", "error"), [("agent.example", ""), ("other.example", "The connection failed (certificate).")]
)
def test_the_name_is_resolved_once_and_the_certificate_must_be_its_own(
    agent, settings, lookups, monkeypatch, tmp_path, host, error
):
    certificate, key = self_signed(tmp_path, "agent.example")
    (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate, key)
    monkeypatch.setattr(delivery, "_trust", lambda: ssl.create_default_context(cafile=certificate))
    settings.BAODAO_PUSH_ALLOW, receiver = [host], Receiver(tls)
    agent.hook(agent.open_task(), f"https://{host}:{receiver.server_port}/")
    agent.submit(name="王小美")

    assert (attempt(), lookups.count(host)) == ([error], 1)
    assert error or receiver.next().headers["Host"] == f"{host}:{receiver.server_port}"
    receiver.close()


def test_a_redirect_that_cannot_be_read_is_a_failure_like_any_other(agent, receiver):
    receiver.statuses, receiver.location = [302], "http:nowhere"
    agent.hook(agent.open_task(), receiver.url)
    agent.submit(name="王小美")

    assert attempt() == ["The connection failed (InvalidURL)."]


def test_a_push_given_up_after_a_day_shows_in_the_admin_and_can_be_sent_again(agent, receiver, clock, client):
    agent.hook(agent.open_task(), f"{receiver.url}/path-secret")
    agent.submit(name="王小美")
    receiver.statuses = [503]
    clock.shift(outbox.GIVE_UP_AFTER)
    attempt()
    clock.shift(timedelta(hours=1))
    user, url = User.objects.create_user("hr", is_staff=True), reverse("admin:a2a_api_push_changelist")
    retry = {"action": "retry", "_selected_action": [Push.objects.get().pk]}
    user.user_permissions.add(Permission.objects.get(codename="view_push"))
    client.force_login(user)
    page = client.get(url).text
    assert ("HTTP 503" in page, "已放棄" in page, "path-secret" in page) == (True, True, False)
    client.post(url, retry)
    assert attempt() == []

    user.user_permissions.add(Permission.objects.get(codename="change_push"))
    client.post(url, retry)
    assert attempt() == [""]


def test_a_finished_tasks_webhook_and_its_failed_push_go_when_the_token_expires(db, settings, clock):
    settings.BAODAO_PUSH_ALLOW = ["127.0.0.1"]
    agent = Agent.of(cases.submitted())
    agent.hook(agent.open_task(), "http://127.0.0.1/never-sent")
    cases.approve(agent.case)

    tasks_expire()
    assert Push.objects.exists()
    clock.shift(timedelta(days=31))
    tasks_expire()
    assert not PushConfig.objects.exists()
