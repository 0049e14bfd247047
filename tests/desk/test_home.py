import re
from datetime import date, timedelta

import pytest

from fixtures.people import LIN, MARIA, MEI
from onboarding.mail.models import Failure, MailState
from tests import cases
from tests.desk.staff import text, url


def pile(staff, slug):
    found = re.search(rf'<section class="card pile" id="{slug}">.*?</section>', staff.page("index").text, re.DOTALL)
    return found[0] if found else ""


def test_an_empty_desk_says_so(manager):
    assert "Nothing is waiting for you today" in manager.read("index")


@pytest.mark.any_database
def test_a_submitted_case_is_to_review_and_its_flags_are_named(manager):
    case = cases.submitted()
    cases.invited(LIN)

    assert url("onboarding_case_change", case) in pile(manager, "review")
    assert LIN.name not in pile(manager, "review")
    assert "Signed on paper" in pile(manager, "flagged")


def test_a_letter_shows_when_it_is_nearly_due_and_then_as_overdue(manager, clock):
    case = cases.invited(MEI)
    assert pile(manager, "letters") == ""

    clock.shift(case.letter_due - date(2026, 12, 25))
    assert f"Due {case.letter_due}" in pile(manager, "letters")
    clock.shift(timedelta(days=1))
    assert "Overdue" in pile(manager, "letters")


def test_a_hire_who_starts_soon_is_listed_with_what_is_missing(manager):
    cases.invited(MEI, date(2026, 12, 28))
    cases.invited(LIN, date(2027, 3, 1))

    assert "32 missing: Name as on your ID, Date of birth" in pile(manager, "starting")
    assert LIN.name not in pile(manager, "starting")


@pytest.mark.any_database
def test_a_pending_permit_is_a_follow_up(manager):
    cases.approved(MARIA)

    assert "Work permit pending" in pile(manager, "follow_ups")


def test_undelivered_mail_is_shown_with_its_cause_and_can_be_sent_again(manager, settings):
    settings.BAODAO_MAIL_URL = "smtp://mail.example.com"
    mail = cases.invited(MEI).mails.get()
    mail.state, mail.error = MailState.FAILED, Failure.ADDRESS
    mail.save()

    assert "refused this address" in pile(manager, "mail")
    assert "refused this address" in manager.read("undelivered_mail")
    assert "being sent again" in text(manager.post(url("mail_retry", mail), follow=True))
    assert mail.case.mails.filter(state=MailState.QUEUED).count() == 1


def test_hr_is_told_while_no_mail_server_is_set(manager, settings):
    assert "No mail server is set" in manager.read("index")

    settings.BAODAO_MAIL_URL = "smtp://127.0.0.1:25"
    assert "No mail server is set" not in manager.read("index")
