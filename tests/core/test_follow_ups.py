from datetime import date

import pytest

from fixtures.people import LIN, NGUYEN
from onboarding import store
from onboarding.models import Resolution
from onboarding.selectors.answers import accepted_answers, case_file
from onboarding.services import follow_ups
from onboarding.services.answers import answers_write
from onboarding.services.documents import document_upload
from onboarding.services.errors import Refused
from onboarding.services.flags import flag_resolve
from onboarding.services.review import item_waive
from tests import cases
from tests.cases import HIRE, HR

pytestmark = pytest.mark.django_db
ACCOUNT = {"bank_status": "have", "bank_code": "004", "bank_account": "000555666777", "bank_holder": "王小美"}


def accepted(case):
    case.refresh_from_db()
    return accepted_answers(case_file(case))


def close(case, follow_up):
    case.refresh_from_db()
    return follow_ups.follow_up_close(follow_up=follow_up, actor=HR, seen_revision=case.revision)


def test_an_account_promised_for_later_counts_once_hr_accepts_it():
    case = cases.approved()
    follow_up = case.follow_ups.get()
    assert (follow_up.code, follow_up.state, follow_up.due) == ("account_later", "open", date(2027, 1, 18))

    outcome = answers_write(case_id=case.pk, actor=HIRE, data=ACCOUNT | {"mobile": "0912000999"})
    assert {found.key: found.code for found in outcome.problems} == {"mobile": "locked", "bank_proof": "required"}
    with pytest.raises(Refused, match="存摺封面"):
        close(case, follow_up)

    document_upload(case_id=case.pk, actor=HIRE, key="bank_proof", content=cases.picture())
    assert case.follow_ups.get().state == "answered"
    assert case.flags.filter(code="follow_up_answer").count() == 5
    assert accepted(case)["bank_status"] == "later"

    case = close(case, follow_up)
    assert (case.state, case.unlocked) == ("approved", [])
    assert accepted(case)["bank_account"] == "000555666777"
    assert not case.flags.filter(resolved_at=None).exists()


def test_the_approved_account_stands_through_several_unaccepted_changes():
    case = cases.approved(LIN)
    follow_ups.follow_up_open(case_id=case.pk, actor=HR, keys=["bank_account"])

    for number in ("000111111111", "000222222222"):
        cases.write(case, {"bank_account": number})

    assert accepted(case)["bank_account"] == LIN.answers["bank_account"]


def test_a_renewal_stays_locked_until_hr_asks_and_then_follows_the_new_date():
    case = cases.approved(NGUYEN)
    renewal = case.follow_ups.get()
    assert (renewal.state, renewal.due, case.unlocked) == ("noted", date(2039, 5, 1), [])

    follow_ups.follow_up_ask(follow_up=renewal, actor=HR)
    cases.write(case, {"arc_expiry": "2042-06-30"})
    close(case, renewal)

    assert [(found.state, found.due.year) for found in case.follow_ups.all()] == [("closed", 2039), ("noted", 2042)]


def test_a_follow_up_needs_an_approved_case():
    with pytest.raises(Refused, match="待審核"):
        follow_ups.follow_up_open(case_id=cases.submitted().pk, actor=HR, keys=["mobile"])


def test_hrs_correction_to_a_new_account_waits_with_it():
    case = cases.approved(LIN)
    follow_up = follow_ups.follow_up_open(case_id=case.pk, actor=HR, keys=["bank_code", "bank_account"])
    cases.write(case, {"bank_code": "004", "bank_account": "000111111111"})

    cases.write(case, {"bank_account": "000111111112", "mobile": "0912000999"}, HR)

    waiting = accepted(case)
    assert (waiting["bank_code"], waiting["bank_account"]) == (LIN.answers["bank_code"], LIN.answers["bank_account"])
    assert waiting["mobile"] == "0912000999"
    close(case, follow_up)
    assert (accepted(case)["bank_code"], accepted(case)["bank_account"]) == ("004", "000111111112")


def test_an_account_that_another_case_shares_is_not_accepted_unseen():
    cases.submitted(LIN)
    case = cases.approved()
    cases.write(case, ACCOUNT | {key: LIN.answers[key] for key in ("bank_code", "bank_account")})
    document_upload(case_id=case.pk, actor=HIRE, key="bank_proof", content=cases.picture())

    with pytest.raises(Refused, match="請人工核對"):
        close(case, case.follow_ups.get())

    flag_resolve(flag=case.flags.get(code="shared_account"), actor=HR, resolution=Resolution.DIFFERENT_PEOPLE)
    assert close(case, case.follow_ups.get()).unlocked == []


def test_accepting_drops_the_answers_that_the_new_ones_hide():
    case = cases.approved(LIN)
    follow_up = follow_ups.follow_up_open(case_id=case.pk, actor=HR, keys=["bank_status"])
    cases.write(case, {"bank_status": "later"})

    close(case, follow_up)

    assert "bank_account" not in store.load(case.pk).answers


def test_asking_for_the_letter_again_lets_the_hire_sign_it_either_way():
    case = cases.approved()

    follow_up = follow_ups.follow_up_open(case_id=case.pk, actor=HR, keys=["signed_letter"])

    assert follow_up.keys == ["sign_method", "signed_letter"]


def test_an_account_that_hr_types_in_waits_until_it_is_whole_and_accepted():
    case = cases.approved()

    cases.write(case, ACCOUNT, HR)
    assert "bank_account" not in accepted(case)

    document_upload(case_id=case.pk, actor=HR, key="bank_proof", content=cases.picture())
    close(case, case.follow_ups.get())
    assert accepted(case)["bank_account"] == "000555666777"


def test_putting_it_off_again_does_not_answer_it():
    case = cases.approved()

    for status in ("have", "later"):
        cases.write(case, {"bank_status": status})

    assert case.follow_ups.get().state == "open"


def test_dismissing_a_renewal_accepts_nothing_that_another_follow_up_asked_for():
    case = cases.approved(NGUYEN)
    follow_ups.follow_up_open(case_id=case.pk, actor=HR, keys=["arc_expiry"])
    cases.write(case, {"arc_expiry": "2031-01-01"})

    close(case, case.follow_ups.get(code="arc_renewal"))

    assert accepted(case)["arc_expiry"] == NGUYEN.answers["arc_expiry"]


def test_a_deadline_moves_with_the_date_that_it_counts_from():
    postponed, corrected = cases.approved(), cases.approved(NGUYEN)

    cases.invitation_changed(postponed, start_date=date(2027, 3, 1))
    cases.write(corrected, {"arc_expiry": "2027-06-30"}, HR)

    assert postponed.follow_ups.get(code="account_later").due == date(2027, 3, 15)
    assert corrected.follow_ups.get().due == date(2027, 5, 1)


def test_a_new_account_is_never_paired_with_the_old_bank():
    case = cases.approved(LIN)
    follow_up = follow_ups.follow_up_open(case_id=case.pk, actor=HR, keys=["bank_account"])

    cases.write(case, {"bank_code": "822", "bank_account": "000111111111"})
    assert accepted(case)["bank_code"] == LIN.answers["bank_code"]

    close(case, follow_up)
    assert (accepted(case)["bank_code"], accepted(case)["bank_account"]) == ("822", "000111111111")


def test_hr_correcting_one_part_does_not_answer_for_the_hire():
    case = cases.approved(LIN)
    follow_ups.follow_up_open(case_id=case.pk, actor=HR, keys=["bank_holder", "bank_proof"])

    cases.write(case, {"bank_holder": "林範例"}, HR)

    assert case.follow_ups.get().state == "open"


def test_waiving_the_last_item_answers_it():
    case = cases.write(cases.approved(), ACCOUNT)

    item_waive(case_id=case.pk, actor=HR, key="bank_proof", reason="已當面核對")

    assert case.follow_ups.get().state == "answered"


def test_renewals_follow_what_hr_enters_after_approval():
    case = cases.approved(NGUYEN)

    cases.write(case, {"permit_expiry": "2029-12-31"}, HR)
    assert {found.code for found in case.follow_ups.all()} == {"arc_renewal", "permit_renewal"}

    cases.write(case, {"residence_basis": "aprc"}, HR)
    assert not case.follow_ups.filter(code="arc_renewal").exists()


def test_a_start_date_that_was_asked_for_moves_the_deadlines_once_it_is_accepted():
    case = cases.approved()
    follow_up = follow_ups.follow_up_open(case_id=case.pk, actor=HR, keys=["start_date"])
    cases.write(case, {"start_date": "2027-03-01"})
    assert case.follow_ups.get(code="account_later").due == date(2027, 1, 18)

    flag_resolve(flag=case.flags.get(code="start_date_changed"), actor=HR, resolution=Resolution.CHECKED)
    close(case, follow_up)

    assert case.follow_ups.get(code="account_later").due == date(2027, 3, 15)


def test_a_promise_that_hr_let_go_does_not_come_back_with_a_later_start():
    case = cases.approved()
    close(case, case.follow_ups.get())

    cases.invitation_changed(case, start_date=date(2027, 3, 1))

    assert case.follow_ups.get(code="account_later").state == "closed"


def test_a_file_that_comes_after_all_is_no_longer_waived():
    case = item_waive(case_id=cases.approved().pk, actor=HR, key="photo", reason="到職後補拍")

    assert document_upload(case_id=case.pk, actor=HR, key="photo", content=cases.picture()).case.waived == []
