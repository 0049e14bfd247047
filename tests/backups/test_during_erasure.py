"""An erasure may commit between any two statements of somebody else's work. Each such moment is tried in turn."""

import shutil
from datetime import datetime, time
from functools import partial
from itertools import count

import pytest
from django.db import connection, transaction
from django.test import Client

from fixtures.people import MEI
from hr_portal import roles
from onboarding.mail.delivery import send_due
from onboarding.mail.files import FileBackend
from onboarding.mail.reminders import queue_todays
from onboarding.models import Case, Drawing, EventKind
from onboarding.papers.proof import Proof
from onboarding.retention.erasure import belongings, case_erase, scans_erase
from onboarding.retention.schedule import erase_expired_for_a_while
from onboarding.services.credentials import link_issue, token_authenticate, token_issue
from onboarding.services.documents import document_upload
from onboarding.taiwan.dates import TAIPEI
from onboarding.visits.models import Visit
from tests import cases
from tests.a2a.agents import Agent
from tests.desk.staff import Staff, url

pytestmark = pytest.mark.django_db


class Interruption:
    """Acts at the moment with this number. None is inside a transaction, since it would have to wait."""

    def __init__(self, number, act):
        self.left, self.act, self.depth = number, act, len(connection.savepoint_ids)

    def __call__(self, execute, sql, *arguments):
        if sql.startswith(("RELEASE", "ROLLBACK")):
            execute(sql, *arguments)
            return self.count_down()
        self.count_down()
        return execute(sql, *arguments)

    def count_down(self):
        if len(connection.savepoint_ids) == self.depth:
            self.left -= 1
            if self.left == 0:
                self.act()


@pytest.fixture
def interrupted(tmp_path, tmp_path_factory):
    """Gives the work's result for each moment of interruption, and undoes both before the next."""

    def results(work, act):
        before = shutil.copytree(tmp_path, tmp_path_factory.mktemp("before"), dirs_exist_ok=True)
        for number in count(1):
            with transaction.atomic():
                with connection.execute_wrapper(interruption := Interruption(number, act)):
                    result = work()
                if interruption.left > 0:
                    assert number > 1
                    return
                connection.check_constraints()
                yield result
                transaction.set_rollback(True)
            shutil.copytree(before, tmp_path, dirs_exist_ok=True)

    return results


@pytest.fixture
def case():
    case = cases.write(cases.invited(MEI), {"privacy_ack": True})
    document_upload(case_id=case.pk, actor=cases.HIRE, key="id_front", content=cases.picture((80, 60)))
    return case


def erasing(case):
    return lambda: case_erase(case_id=case.pk, actor=cases.HR)


def assert_nothing_is_left(case):
    assert [rows.model for rows in belongings(Case.objects.filter(pk=case.pk)) if rows.exists()] == []
    assert case.events.latest("pk").kind == EventKind.ERASED


@pytest.mark.parametrize(
    "action", ["case_link_new", "case_link_reissue", "case_token_new", "case_resend", "case_brief"]
)
def test_an_action_of_hrs_leaves_nothing(interrupted, case, settings, action):
    settings.BAODAO_LLM_URL = "http://model.invalid"
    manager, data = Staff("manager", roles.MANAGER), {"name": "小美的助理", "scope": "fill"}

    for answer in interrupted(lambda: manager.post(url(action, case), data), erasing(case)):
        assert answer.status_code in (200, 302, 404)
        assert_nothing_is_left(case)


@pytest.mark.parametrize(("page", "more"), [("case_picture", [0]), ("case_download", [])])
def test_a_scan_is_shown_or_is_not_found(interrupted, case, page, more):
    manager, address = Staff("manager", roles.MANAGER), url(page, case, case.documents.get(), *more)

    for answer in interrupted(lambda: manager.get(address), erasing(case)):
        assert answer.status_code in (200, 404)
        assert_nothing_is_left(case)


def test_so_is_a_scan_whose_own_time_is_over(interrupted, case):
    manager, address = Staff("manager", roles.MANAGER), url("case_picture", case, case.documents.get(), 0)
    case.refresh_from_db()
    erase = partial(scans_erase, case_id=case.pk, keys=["id_front"], seen_revision=case.revision)

    for answer in interrupted(lambda: manager.get(address), erase):
        assert answer.status_code in (200, 404)
        assert (case.uploads.count(), Drawing.objects.count()) == (0, 0)


def test_a_file_that_is_missing_for_no_reason_is_still_an_error(case, files):
    document = case.documents.get()
    (files / document.upload.storage_name).unlink()

    with pytest.raises(FileNotFoundError):
        Staff("manager", roles.MANAGER).get(url("case_download", case, document))


def test_opening_a_link_leaves_no_visit(interrupted, case):
    link = link_issue(case=case, actor=cases.HR)

    for answer in interrupted(lambda: Client().get(link), erasing(case)):
        assert answer.status_code in (302, 404)
        assert_nothing_is_left(case)


def test_asking_for_a_new_link_leaves_no_mail(interrupted, case):
    for answer in interrupted(lambda: Client().post("/new-link", {"address": MEI.email}), erasing(case)):
        assert answer.status_code in (200, 302)
        assert_nothing_is_left(case)


@pytest.mark.parametrize(
    ("address", "data"),
    [("/me/file/id_front", None), ("/me/assistants", {"name": "小美的助理"}), ("/me/code", {"code:send": "1"})],
)
def test_a_page_of_the_hires_leaves_nothing(interrupted, case, client, settings, address, data):
    settings.BAODAO_MAIL_URL = "smtp://mail.invalid"
    client.get(link_issue(case=case, actor=cases.HR))
    Visit.objects.update(proof="" if address == "/me/code" else Proof.CODE)

    def ask():
        return client.post(address, {"page:case": case.pk, **data}) if data else client.get(address)

    for answer in interrupted(ask, erasing(case)):
        assert answer.status_code in (200, 302, 403, 404)
        assert_nothing_is_left(case)


def test_an_agents_call_leaves_no_task(interrupted, case):
    agent = Agent.of(case)
    call = {"skill": "submit_data", "data": {"mobile": "0912000777"}}
    message = {"messageId": "1", "role": "ROLE_USER", "parts": [{"data": call}]}

    def send():
        return agent.request(
            "POST", "/a2a/rest/message:send", body={"message": message}, headers={"A2A-Version": "1.0"}
        )

    for answer in interrupted(send, erasing(case)):
        assert answer.status_code in (200, 401)
        assert_nothing_is_left(case)


def test_no_reminder_is_queued(interrupted, case, clock):
    clock.move_to(datetime.combine(case.letter_due, time(10), TAIPEI).timestamp())

    for _nothing in interrupted(queue_todays, erasing(case)):
        assert_nothing_is_left(case)


def test_no_mail_is_written_to_a_file(case, settings, tmp_path, monkeypatch):
    settings.EMAIL_BACKEND = "onboarding.mail.files.FileBackend"

    def erase_first(backend, messages, send=FileBackend.send_messages):
        erasing(case)()
        return send(backend, messages)

    monkeypatch.setattr(FileBackend, "send_messages", erase_first)
    send_due()

    assert Case.objects.get().erased_at
    assert list(tmp_path.glob("mail/*")) == []


def test_what_slipped_past_an_erasure_goes_within_the_hour(case):
    """As an earlier version let a token do, and as an employer's own model may."""
    token, secret = token_issue(case=case, actor=cases.HR, name="小美的助理")
    erasing(case)()
    token.save()

    erase_expired_for_a_while()

    assert token_authenticate(secret) is None
    assert_nothing_is_left(case)
