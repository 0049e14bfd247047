from datetime import date

import pytest

from fixtures.people import LIN, MEI
from onboarding.models import Case
from onboarding.services import credentials
from tests import cases
from tests.desk.staff import text, url

TYPED = {"name": "王小美", "email": "mei@example.com", "start_date": "2027-01-04", "terms": "月薪 52,000 元"}


def invite(staff, **changes):
    return staff.post(url("onboarding_case_add"), TYPED | changes)


def secret_in(response):
    return credentials.SECRET.search(response.text)[0]


def test_inviting_opens_a_case_and_shows_its_link_once(manager):
    response = invite(manager, department="產品部")

    case = credentials.link_find(secret_in(response)).case
    assert (case.name, case.start_date, case.department) == ("王小美", date(2027, 1, 4), "產品部")
    assert "月薪 52,000 元" in cases.letter_of(case).body
    assert 'class="qr" src="data:image/svg+xml' in response.text
    assert "no-store" in response["Cache-Control"]
    assert secret_in(response) not in manager.page("case_links", case).text


def test_every_error_is_shown_beside_its_entry_and_nothing_typed_is_lost(manager):
    response = invite(manager, name="", email="mei.example.com", mobile="12", title="\0")

    assert set(response.context["form"].errors) == {"name", "email", "mobile", "title"}
    assert "月薪 52,000 元" in response.text
    assert not Case.objects.exists()


@pytest.mark.parametrize(
    ("changes", "doubt"), [({"email": MEI.email.upper()}, "is open already"), ({"start_date": "2026-01-04"}, "passed")]
)
def test_a_likely_slip_is_asked_about_once(manager, changes, doubt):
    cases.invited(MEI)

    assert doubt in text(invite(manager, **changes))
    assert Case.objects.count() == 1
    invite(manager, sure="on", **changes)
    assert Case.objects.count() == 2


def test_another_link_leaves_the_first_alive_and_reissuing_ends_both(manager):
    first = secret_in(invite(manager))
    case = Case.objects.get()
    second = secret_in(manager.post(url("case_link_new", case)))
    assert credentials.link_find(first).is_live

    third = secret_in(manager.post(url("case_link_reissue", case)))

    assert [credentials.link_find(link).is_live for link in (first, second, third)] == [False, False, True]


def test_a_token_is_shown_once_and_can_be_revoked(manager):
    case = cases.invited(MEI)

    secret = secret_in(manager.post(url("case_token_new", case), {"name": "Helper", "scope": "status"}))
    token = credentials.token_authenticate(secret)
    assert (token.name, token.scope) == ("Helper", "status")
    assert secret not in manager.page("case_links", case).text

    assert "Ended" in manager.act("case_token_revoke", case, token)
    assert credentials.token_authenticate(secret) is None


def test_a_token_cannot_be_made_that_opens_the_pages(manager):
    case = cases.invited(MEI)

    assert "What it may do:" in manager.act("case_token_new", case, data={"name": "Helper", "scope": "pages"})
    assert not case.credentials.exists()


@pytest.mark.any_database
def test_changing_the_terms_sends_a_new_letter_and_saving_unchanged_does_not(manager):
    invite(manager, terms="月薪 52,000 元\r\n試用期三個月")
    case = Case.objects.get()

    manager.act("case_invitation", case, data=TYPED | {"terms": "月薪 52,000 元\r\n試用期三個月"})
    assert case.agreements.count() == 1
    manager.act("case_invitation", case, data=TYPED | {"terms": "月薪 55,000 元"})

    assert "55,000" in cases.letter_of(case).body
    assert "Changed the invitation's details Terms in the letter" in manager.read("onboarding_case_history", case)


def test_a_reviewer_can_have_a_link_mailed_without_seeing_it(reviewer):
    case = cases.invited(MEI)
    case.mails.update(state="sent")

    assert "queued. No mail server is set, so tell the hire yourself" in reviewer.act("case_resend", case)
    assert case.mails.filter(state="queued").count() == 1


@pytest.mark.any_database
@pytest.mark.parametrize(
    ("changes", "doubt"), [({"email": MEI.email.upper()}, "is open already"), ({"start_date": "2026-01-04"}, "passed")]
)
def test_a_change_is_asked_about_in_the_same_way_and_only_once(manager, changes, doubt):
    cases.invited(MEI)
    case = cases.invited(LIN)

    asked = manager.tab("case_invitation", case).send(**changes)
    assert doubt in asked.text
    assert "The invitation is saved" in asked.send(sure="on").text
    assert "The invitation is saved" in manager.tab("case_invitation", case).send(title="經理").text


def test_being_sure_of_one_slip_does_not_pass_another(manager):
    cases.invited(MEI)
    asked = manager.tab("onboarding_case_add").send(**TYPED | {"email": MEI.email})

    assert "passed" in asked.send(sure="on", start_date="2026-01-04").text
    assert Case.objects.count() == 1
