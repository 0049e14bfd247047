"""An erased case stays in the database, and nothing that meets it may break."""

from dataclasses import replace
from datetime import datetime

import pytest
from django.urls import NoReverseMatch

from fixtures.demo import demo_access
from fixtures.people import LIN, MEI, NGUYEN
from hr_portal import roles, urls
from hr_portal.metrics.snapshots import snapshots_refresh
from onboarding.assistants.models import Brief
from onboarding.keeping.retention.erasure import case_erase, scans_erase
from onboarding.mail.delivery import send_due
from onboarding.mail.reminders import queue_todays
from onboarding.models import Case, Credential, ReturnReason
from onboarding.services import invitations
from onboarding.taiwan.dates import TAIPEI
from onboarding.worklists import WORKLISTS
from tests import cases
from tests.desk.staff import Staff, url


@pytest.fixture
def erased(db):
    changed = cases.invited(MEI)
    invitation = replace(invitations.invitation_of(changed), email="new@example.com")
    invitations.invitation_change(case_id=changed.pk, actor=cases.HR, invitation=invitation)
    returned = cases.send_back(cases.submitted(LIN), id_front=ReturnReason.UNREADABLE)
    return [case_erase(case_id=case.pk, actor=cases.HR) for case in (changed, returned, cases.approved(MEI))]


def addresses(*arguments):
    """Of every page of the desk that takes just these arguments."""
    for pattern in urls.urlpatterns:
        try:
            yield url(pattern.name, *arguments)
        except NoReverseMatch:
            continue


def test_every_page_of_the_desk_still_answers(erased):
    manager = Staff("manager", roles.MANAGER)
    snapshots_refresh()

    for address in [url("index"), *addresses(), *(found for case in erased for found in addresses(case))]:
        assert manager.get(address, follow=True).status_code in (200, 404, 405), address
    for case in erased:
        assert "Erased the personal data" in manager.read("onboarding_case_history", case)
        assert "erased" in Staff(f"viewer{case.pk}", roles.VIEWER).review(case).lower()


def test_no_action_brings_it_back_to_life(erased, mailoutbox, settings):
    settings.BAODAO_LLM_URL = "http://model.invalid"
    manager, before = Staff("manager", roles.MANAGER), list(Case.objects.order_by("pk").values())

    for case in erased:
        for address in addresses(case):
            answer = manager.post(address, {"revision": case.revision, "name": "x", "scope": "fill"}, follow=True)
            assert answer.status_code in (200, 404, 405), address

    assert list(Case.objects.order_by("pk").values()) == before
    send_due()
    assert (Credential.objects.count(), Brief.objects.count(), mailoutbox) == (0, 0, [])


def test_it_is_on_no_worklist_and_gets_no_reminder(erased, clock, mailoutbox):
    for day in (28, 29, 30, 31):
        clock.move_to(datetime(2026, 12, day, 10, tzinfo=TAIPEI).timestamp())
        queue_todays()
        send_due()
        assert [slug for slug, worklist in WORKLISTS.items() if worklist.items().exists()] == []

    assert mailoutbox == []


def test_a_case_without_its_scans_is_still_reviewed_and_exported(db):
    case, manager = cases.approved(NGUYEN), Staff("manager", roles.MANAGER)

    scans_erase(case_id=case.pk, keys=["id_front", "id_back"], seen_revision=case.revision)

    assert "erased" in manager.review(case).lower()
    for address in addresses(case):
        assert manager.get(address, follow=True).status_code in (200, 404, 405), address
    assert manager.post(url("privacy_export", case))["Content-Type"] == "application/zip"


def test_the_demo_starts_again_after_its_hire_was_erased(db, client):
    case = cases.invited(MEI)
    cases.invited(LIN)
    demo_access()
    case_erase(case_id=case.pk, actor=cases.HR)

    access = demo_access()

    assert MEI.name in client.get(access["hire_link"], follow=True).text
    assert demo_access() == access
