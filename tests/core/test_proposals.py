from dataclasses import replace
from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from fixtures.people import LIN, NGUYEN
from onboarding.models import Resolution, ReturnReason, store
from onboarding.models.actors import Actor, ActorKind
from onboarding.schema.form_app import base_form
from onboarding.selectors import worklists
from onboarding.selectors.answers import case_file
from onboarding.selectors.authors import authorships
from onboarding.services import proposals
from onboarding.services.agreements import agreement_reissue
from onboarding.services.answers import answers_write, row_write
from onboarding.services.documents import document_upload
from onboarding.services.errors import Refused, Stale
from onboarding.services.flags import flag_resolve
from onboarding.services.review import case_withdraw, item_require, item_waive
from tests import cases
from tests.cases import HIRE, HR, accept, accepted, ask_for, cancel

pytestmark = pytest.mark.django_db
AGENT = Actor(ActorKind.AGENT, 1, "助理").unbounded()
ACCOUNT = {"bank_status": "have", "bank_code": "004", "bank_account": "000555666777", "bank_holder": "王小美"}
NEW = {"bank_code": "822", "bank_account": "000111111111", "bank_holder": LIN.answers["bank_holder"]}
BANK = ["bank_code", "bank_branch", "bank_account", "bank_holder", "bank_proof"]


def upload(case, *keys, actor=HIRE):
    for key in keys:
        document_upload(case_id=case.pk, actor=actor, key=key, content=cases.picture(colour="grey"))


def states(case):
    return [(found.code, found.state) for found in case.proposals.all()]


def correct(case, data):
    """Returns why it waits."""
    revision = cases.write(case, data, HR).revision
    return proposals.correction_accept(case_id=case.pk, actor=HR, key=next(iter(data)), seen_revision=revision)


@pytest.mark.any_database
def test_an_account_promised_for_later_counts_once_hr_accepts_it():
    case = cases.approved()
    promise = case.proposals.get()
    assert (promise.code, promise.state, promise.due) == ("account_later", "open", date(2027, 1, 18))

    outcome = answers_write(case_id=case.pk, actor=HIRE, data=ACCOUNT | {"mobile": "0912000999"})
    assert {found.key: found.code for found in outcome.problems} == {"mobile": "locked", "bank_proof": "required"}
    with pytest.raises(Refused, match="存摺封面"):
        accept(promise)

    upload(case, "bank_proof")
    assert states(case) == [("account_later", "answered")]
    assert store.load(case).answers["bank_status"] == "later"

    case = accept(promise)
    assert (case.state, case.unlocked, case.missing) == ("approved", [], [])
    assert accepted(case)["bank_account"] == "000555666777"


@pytest.mark.parametrize("actor", [HIRE, AGENT, HR])
def test_a_new_bank_is_never_paired_with_the_old_number(actor):
    case = cases.approved(LIN)
    before, proposal = accepted(case), ask_for(case, "bank_account")

    outcome = answers_write(case_id=case.pk, actor=actor, data={"bank_code": "822"})

    assert [found.key for found in outcome.problems] == ["bank_account", "bank_holder", "bank_proof"]
    with pytest.raises(Refused, match="帳號、戶名、存摺封面"):
        accept(proposal)
    assert accepted(case) == before


def test_accepting_drops_the_optional_part_of_a_set_that_was_not_given_again():
    case = cases.approved(LIN.but(LIN.email, bank_branch="範例分行"))
    proposal = ask_for(case, "bank_code")
    cases.write(case, NEW)
    upload(case, "bank_proof")

    accept(proposal)

    assert {key: accepted(case).get(key) for key in BANK[:4]} == NEW | {"bank_branch": None}
    assert case.changes.filter(key="bank_branch").latest("revision").earlier == "範例分行"


@pytest.mark.any_database
def test_hrs_correction_of_a_set_waits_until_it_is_whole_and_opens_nothing_to_the_hire():
    case = cases.approved(LIN)
    before = accepted(case)

    assert "帳號" in correct(case, {"bank_code": "822"})

    assert (accepted(case), case.unlocked) == (before, [])
    assert list(worklists.follow_ups(cases.HR)) == [case.proposals.get()]
    upload(case, "bank_proof", actor=HR)
    assert correct(case, NEW) == ""
    assert accepted(case)["bank_account"] == NEW["bank_account"]


@pytest.mark.any_database
def test_hrs_correction_of_one_answer_takes_effect_beside_a_pending_proposal():
    case = cases.approved(LIN)
    ask_for(case, "bank_account")
    cases.write(case, NEW)

    assert correct(case, {"mobile": "0912000999"}) == ""
    assert "補件" in correct(case, {"bank_account": "000111111112"})

    assert (accepted(case)["mobile"], accepted(case)["bank_account"]) == ("0912000999", LIN.answers["bank_account"])


@pytest.mark.any_database
def test_a_passbook_that_was_waived_is_owed_for_a_new_account_and_stays_waived_for_the_old():
    case = cases.write(cases.filled(LIN), {"bank_proof": None})
    item_waive(case_id=case.pk, actor=HR, key="bank_proof", reason="已當面核對")
    case = cases.approve(cases.submit(case))
    proposal = ask_for(case, "bank_account")
    cases.write(case, NEW)

    with pytest.raises(Refused, match="存摺封面"):
        accept(proposal)

    case = cancel(proposal)
    assert (case.waived, case.missing) == (["bank_proof"], [])


def test_a_waiver_in_a_proposal_stands_or_falls_with_it():
    case = cases.write(cases.approved(), ACCOUNT)

    assert item_waive(case_id=case.pk, actor=HR, key="bank_proof", reason="已當面核對").waived == []

    assert accept(case.proposals.get()).waived == ["bank_proof"]


def test_turning_down_changes_nothing_and_leaves_the_old_authors():
    case = cases.approved(LIN)
    before, proposal = accepted(case), ask_for(case, "bank_account")
    cases.write(case, NEW, AGENT)
    upload(case, "bank_proof", actor=AGENT)

    case = cancel(proposal)

    assert (accepted(case), case.unlocked, case.returned) == (before, [], {})
    assert not case.flags.filter(resolved_at=None).exists()
    assert authorships(case, before, cases.HR)["bank_account"].authors == [HIRE]
    assert case.events.filter(revision=case.revision).get().kind == "proposal_cancelled"
    assert case.proposals.get().answers["bank_account"] == NEW["bank_account"]


def test_closing_what_nobody_answered_is_not_logged_as_accepted():
    case = cases.approved(LIN)
    proposal = ask_for(case, "mobile")
    with pytest.raises(Refused):
        accept(proposal)

    case = cancel(proposal)

    assert (case.events.latest("pk").kind, states(case)) == ("follow_up_closed", [("", "closed")])


@pytest.mark.any_database
def test_a_returned_proposal_stays_open_with_what_was_given():
    case = cases.write(cases.approved(), ACCOUNT)
    upload(case, "bank_proof")
    case.refresh_from_db()
    proposal, reasons = case.proposals.get(), {"bank_proof": ReturnReason.UNREADABLE}

    proposals.proposal_return(proposal=proposal, actor=HR, seen_revision=case.revision, reasons=reasons)

    problems = answers_write(case_id=case.pk, actor=AGENT, data={}).problems
    assert [(found.key, found.code) for found in problems] == [("bank_proof", "returned")]
    with pytest.raises(Refused, match="存摺封面"):
        accept(proposal)
    upload(case, "bank_proof")
    assert accepted(accept(proposal))["bank_account"] == ACCOUNT["bank_account"]


@pytest.mark.any_database
def test_a_residence_certificate_is_renewed_whole_and_then_follows_its_new_date():
    case = cases.approved(NGUYEN)
    renewal = case.proposals.get()
    assert (renewal.state, renewal.due, case.unlocked) == ("planned", date(2039, 5, 1), [])
    proposals.proposal_ask(proposal=renewal, actor=HR)

    upload(case, "id_front")
    with pytest.raises(Refused, match="居留期限、身分證／居留證背面"):
        accept(renewal)
    cases.write(case, {"arc_expiry": "2042-06-30"})
    upload(case, "id_back")
    accept(renewal)

    assert [(found.state, found.due.year) for found in case.proposals.all()] == [("accepted", 2039), ("planned", 2042)]


@pytest.mark.any_database
def test_follow_ups_that_overlap_become_one():
    case = cases.approved(NGUYEN)
    first = ask_for(case, "arc_expiry", "mobile")
    cases.write(case, {"arc_expiry": "2042-06-30", "mobile": "0912000999"})

    assert ask_for(case, "id_back", "reg_street") == first

    upload(case, "id_front", "id_back")
    cases.write(case, {"reg_street": "樣本街8號"})
    case = accept(first)
    assert (accepted(case)["arc_expiry"], accepted(case)["mobile"], case.unlocked) == ("2042-06-30", "0912000999", [])


@pytest.mark.any_database
def test_a_list_that_is_asked_for_keeps_its_rows_to_add_to():
    case = cases.approved(LIN)
    rows, proposal = accepted(case)["emergency_contacts"], ask_for(case, "emergency_contacts")
    row = {"name": "林範例", "relation": "friend", "phone": "0922000999"}

    row_write(case_id=case.pk, actor=HIRE, key="emergency_contacts", row_id="new", data=row)

    assert accepted(case)["emergency_contacts"] == rows
    assert accepted(accept(proposal))["emergency_contacts"] == [*rows, row]
    assert store.load(case).row_ids["emergency_contacts"][-1] == "new"


@pytest.mark.any_database
def test_each_item_that_was_asked_for_must_be_answered():
    case = cases.approved(LIN)
    proposal = ask_for(case, "mobile", "phone")

    cases.write(case, {"mobile": "0912000999"})

    with pytest.raises(Refused, match="市內電話"):
        accept(proposal)


@pytest.mark.any_database
def test_hr_accepts_only_what_it_has_seen():
    case = cases.approved(LIN)
    proposal = ask_for(case, "mobile")
    seen = cases.write(case, {"mobile": "0912000999"}).revision
    cases.write(case, {"mobile": "0912000888"})

    with pytest.raises(Stale):
        proposals.proposal_accept(proposal=proposal, actor=HR, seen_revision=seen)
    with pytest.raises(PermissionDenied):
        proposals.proposal_accept(proposal=proposal, actor=HIRE, seen_revision=seen + 1)


def test_a_follow_up_needs_an_approved_case():
    with pytest.raises(Refused, match="待審核"):
        ask_for(cases.submitted(), "mobile")


@pytest.mark.any_database
def test_an_account_that_another_case_shares_is_not_accepted_unseen():
    cases.submitted(LIN)
    case = cases.write(cases.approved(), ACCOUNT | {key: LIN.answers[key] for key in ("bank_code", "bank_account")})
    upload(case, "bank_proof")

    with pytest.raises(Refused, match="請人工核對"):
        accept(case.proposals.get())

    flag_resolve(flag=case.flags.get(code="shared_account"), actor=HR, resolution=Resolution.DIFFERENT_PEOPLE)
    assert accept(case.proposals.get()).unlocked == []


@pytest.mark.any_database
def test_the_accepted_account_is_still_matched_while_a_new_one_is_awaited():
    case = cases.approved(LIN)
    ask_for(case, "bank_account")
    cases.write(case, {"bank_code": "822"})

    assert cases.submitted(LIN).flags.filter(code="shared_account", other_case=case).exists()


def test_accepting_drops_the_answers_that_the_new_ones_hide():
    case = cases.approved(LIN)
    proposal = ask_for(case, "bank_status")
    cases.write(case, {"bank_status": "later"})

    accept(proposal)

    assert "bank_account" not in store.load(case).answers
    assert states(case) == [("", "accepted"), ("account_later", "planned")]


def test_asking_for_the_letter_again_lets_the_hire_sign_it_either_way():
    case = cases.approved()

    ask_for(case, "signed_letter")

    case.refresh_from_db()
    assert {"sign_method", "signed_letter"} <= set(case.unlocked)


def test_putting_a_promise_off_again_does_not_answer_it():
    case = cases.approved()

    for status in ("have", "later"):
        cases.write(case, {"bank_status": status})

    assert states(case) == [("account_later", "open")]


def test_a_promise_is_still_owed_when_its_answer_is_turned_down():
    case = cases.write(cases.approved(), ACCOUNT)

    cancel(case.proposals.get())

    assert states(case) == [("account_later", "cancelled"), ("account_later", "planned")]
    assert [found.code for found in worklists.follow_ups(cases.HR)] == ["account_later"]


def test_a_promise_that_hr_let_go_does_not_come_back_with_a_later_start():
    case = cases.approved()
    cancel(case.proposals.get())

    cases.invitation_changed(case, start_date=date(2027, 3, 1))

    assert case.proposals.get(code="account_later").state == "closed"


def test_deadlines_and_renewals_follow_the_dates_that_they_count_from():
    postponed, corrected = cases.approved(), cases.approved(NGUYEN)

    cases.invitation_changed(postponed, start_date=date(2027, 3, 1))
    upload(corrected, "permit_file", actor=HR)
    correct(corrected, {"permit_expiry": "2029-12-31"})

    assert postponed.proposals.get(code="account_later").due == date(2027, 3, 15)
    assert corrected.proposals.get(code="permit_renewal").due == date(2029, 11, 1)
    correct(corrected, {"residence_basis": "aprc"})
    assert not corrected.proposals.filter(code="arc_renewal").exists()


@pytest.mark.any_database
def test_an_approved_case_that_lacks_something_is_listed_until_it_has_it():
    case = cases.write(cases.filled(LIN), {"photo": None})
    item_waive(case_id=case.pk, actor=HR, key="photo", reason="到職後補拍")
    case = cases.approve(cases.submit(case))

    item_require(case_id=case.pk, actor=HR, key="photo")

    [lacking] = worklists.follow_ups(cases.HR)
    assert (lacking.case, lacking.keys) == (case, ["photo"])
    with pytest.raises(Refused, match="還缺少"):
        cancel(lacking)
    proposals.proposal_ask(proposal=lacking, actor=HR)
    upload(case, "photo")
    assert (accept(lacking).missing, list(worklists.follow_ups(cases.HR))) == ([], [])


def test_withdrawing_accepts_nothing():
    case = cases.write(cases.approved(), ACCOUNT)

    case = case_withdraw(case_id=case.pk, actor=HR)

    assert case_file(case, proposed=True).stored.answers["bank_status"] == "later"
    assert states(case) == [("account_later", "cancelled")]


def test_a_form_that_declares_no_sets_gets_the_same_ones_from_its_roles_and_rules():
    form = base_form()

    assert replace(form, together=None).sets == form.sets
    assert replace(form, together=[["name", "mobile"], ["email", "mobile"]]).sets == [["name", "mobile", "email"]]


def test_a_permit_is_not_renewed_without_its_date_and_a_waiver_keeps_the_old_one():
    case = cases.approved(NGUYEN.but(NGUYEN.email, permit_expiry="2029-06-30"))
    renewal = proposals.proposal_ask(proposal=case.proposals.get(code="permit_renewal"), actor=HR)
    upload(case, "permit_file")

    with pytest.raises(Refused, match="工作許可期限"):
        accept(renewal)

    item_waive(case_id=case.pk, actor=HR, key="permit_expiry", reason="只是重拍")
    assert accepted(accept(renewal))["permit_expiry"] == "2029-06-30"
    assert case.proposals.filter(code="permit_renewal", state="planned").exists()


@pytest.mark.any_database
def test_the_old_and_the_new_account_are_both_matched_while_the_new_one_waits():
    case = cases.approved(LIN)
    proposal = ask_for(case, "bank_account")
    cases.write(case, NEW)
    upload(case, "bank_proof")

    twins = [
        cases.write(cases.invited(NGUYEN), ACCOUNT | {key: given[key] for key in NEW}) for given in (LIN.answers, NEW)
    ]

    assert [flag.other_case for flag in case.flags.filter(code="shared_account")] == twins
    cancel(proposal)
    assert [flag.other_case for flag in case.flags.filter(code="shared_account")] == twins[:1]


@pytest.mark.any_database
def test_a_letter_that_waits_to_be_accepted_is_not_replaced_for_a_corrected_name():
    case = agreement_reissue(key="signed_letter", case_id=cases.approved(LIN).pk, actor=HR)
    upload(case, "signed_letter")

    case = cases.invitation_changed(case, name="林範例")

    assert (case.agreements.count(), states(case)) == (2, [("", "answered")])


@pytest.mark.any_database
def test_an_account_never_loses_its_bank_to_a_waiver():
    approved, draft = cases.approved(LIN), cases.write(cases.filled(LIN), {"bank_code": None})
    cases.write(approved, {"bank_account": "000111111111"}, HR)

    with pytest.raises(Refused, match="重新填寫"):
        item_waive(case_id=approved.pk, actor=HR, key="bank_code", reason="銀行不變")
    item_waive(case_id=draft.pk, actor=HR, key="bank_code", reason="銀行不變")
    with pytest.raises(Refused, match="銀行代碼"):
        cases.approve(cases.submit(draft))


def test_a_new_letter_stays_open_to_the_hire_until_it_is_accepted_or_waived():
    case = agreement_reissue(key="signed_letter", case_id=cases.approved(LIN).pk, actor=HR)
    with pytest.raises(Refused, match="免繳"):
        cancel(case.proposals.get())
    upload(case, "signed_letter")

    case = cancel(case.proposals.get())

    assert (states(case), case.letter_signed_at) == ([("", "cancelled"), ("", "open")], None)
    item_waive(case_id=case.pk, actor=HR, key="signed_letter", reason="已簽紙本")
    assert accept(case.proposals.last()).missing == []


def test_a_follow_up_cannot_be_due_in_the_past():
    with pytest.raises(Refused, match="已經過了"):
        ask_for(cases.approved(LIN), "mobile", due=date(2020, 1, 1))
