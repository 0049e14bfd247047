"""Writing, submitting, returning and deciding."""

import pytest
from django.core.exceptions import PermissionDenied

from fixtures.people import LIN, MEI
from onboarding.models import Event, ReturnReason, store
from onboarding.models.actors import Actor, ActorKind
from onboarding.policy import Clearance
from onboarding.selectors import contract
from onboarding.selectors.answers import answers_at, case_file
from onboarding.selectors.corrections import return_reasons
from onboarding.selectors.forms import default_form
from onboarding.selectors.notices import notice_of
from onboarding.services import review
from onboarding.services.answers import answer_restore, answers_check, answers_write, row_write
from onboarding.services.errors import Refused, Stale
from tests import cases
from tests.actors import CLERK
from tests.cases import HIRE, HR

pytestmark = pytest.mark.django_db
AGENT = Actor(ActorKind.AGENT, 7, "小幫手").unbounded()


def write(case, data, actor=AGENT, **options):
    return answers_write(case_id=case.pk, actor=actor, data=data, **options)


def codes(problems):
    return {found.field: found.code for found in problems}


def answers(case):
    return store.load(case).answers


def test_an_invitation_prefills_what_hr_knows():
    case = cases.invited(MEI)

    assert answers(case) == {"email": MEI.email, "start_date": "2027-01-04"}
    assert contract.status(case, "fill") == {
        "state": "draft",
        "waiting_on": "agent",
        "progress": {"pct": 6, "done": 2, "total": 34},
        "letter_due": "2026-12-30",
    }


def test_valid_values_are_kept_when_others_fail():
    case = cases.write(cases.invited(MEI), {"mobile": "0912000333"})

    outcome = write(case, {"mobile": "123", "name": "王小美", "email": None})

    assert outcome.saved == ["name", "email"]
    assert answers(case) == {"name": "王小美", "mobile": "0912000333", "start_date": "2027-01-04"}
    assert [found.code for found in outcome.problems if found.key in ("mobile", "email")] == ["invalid", "required"]


def test_a_write_of_the_same_value_looks_like_any_other():
    case = cases.write(cases.invited(MEI), {"name": "王小美"})

    same, other = write(case, {"name": "王小美"}), write(case, {"name": "王大美"})

    assert (same.saved, same.problems) == (other.saved, other.problems)
    assert (same.case.revision, other.case.revision) == (case.revision + 1, case.revision + 2)


def test_checking_writes_nothing():
    case = cases.invited(MEI)

    outcome = answers_check(case=case, actor=HIRE, data={"name": "王小美", "mobile": "1"})

    assert codes(outcome.rejected) == {"mobile": "invalid"}
    assert "name" not in answers(case)


@pytest.mark.parametrize("actor", [AGENT, HR])
def test_only_the_hire_acknowledges_the_notice(actor):
    case = cases.invited(MEI)

    assert codes(write(case, {"privacy_ack": True}, actor).rejected) == {"privacy_ack": "human_required"}
    case = write(case, {"privacy_ack": True}, HIRE).case
    assert (case.notice_version, case.notice_read_at) == (notice_of(case.form, case.employer).version, case.updated_at)


def test_the_case_waits_on_the_hire_when_only_their_part_remains():
    outcome = write(cases.filled(), {"sign_method": "electronic"}, submit=True)

    assert codes(outcome.problems) == {"signed_letter": "human_required"}
    assert (outcome.case.state, outcome.case.waiting_on) == ("draft", "hire")


def test_a_status_token_cannot_count_the_conditional_items():
    case = cases.filled(LIN)

    assert contract.status(case, "fill")["progress"]["total"] > 34
    assert contract.status(case, "status")["progress"] == {"pct": 100, "done": 34, "total": 34}


def test_a_rejected_value_stops_a_submission():
    assert write(cases.filled(), {"phone": "1"}, submit=True).case.state == "draft"


def test_hidden_values_are_dropped_on_submission_and_kept_in_history():
    case = cases.write(cases.filled(), {"bank_account": "000123456789"})
    assert "bank_account" not in case_file(case).assessment.answers

    case = cases.submit(case)

    assert "bank_account" not in answers(case)
    assert case.changes.get(key="bank_account", revision=case.revision).earlier == "000123456789"


def test_a_submitted_case_is_locked():
    case = cases.submitted()

    assert codes(write(case, {"name": "王小美", "phone": "?"}).problems) == {"name": "locked", "phone": "locked"}
    again = write(case, {}, submit=True)
    assert (again.problems, again.case.revision) == ([], case.revision)


def test_a_return_unlocks_the_named_fields_and_their_dependants():
    case = cases.send_back(cases.submitted(), {"bank_status": "請開戶"}, bank_status=ReturnReason.CONFIRM)

    outcome = write(case, {"bank_code": "004", "name": "王小美"})

    assert outcome.saved == ["bank_code"]
    assert codes(outcome.problems) == {"name": "locked", "bank_status": "returned"}
    assert outcome.problems[1].message == "人資退回：請再確認一次"
    assert return_reasons(case)["bank_status"][1] == "請開戶"


@pytest.mark.any_database
def test_a_returned_mark_clears_on_the_same_value_or_when_hidden():
    reasons = {"mobile": ReturnReason.CONFIRM, "bank_status": ReturnReason.CONFIRM, "bank_proof": ReturnReason.CROPPED}
    case = cases.send_back(cases.submitted(LIN), **reasons)

    outcome = write(case, {"mobile": LIN.answers["mobile"], "bank_status": "later"}, submit=True)

    assert (outcome.problems, outcome.case.state, outcome.case.returned) == ([], "submitted", {})


def test_what_was_missing_stays_open_once_it_is_filled():
    case = cases.submitted()
    write(case, {"reg_street": None}, HR)
    cases.send_back(case)

    assert [write(case, {"reg_street": street}).saved for street in ("一街", "二街")] == [["reg_street"]] * 2


def test_a_decision_on_an_older_revision_is_refused():
    case = cases.submitted()
    write(case, {"mobile": "0912000999"}, HR)

    with pytest.raises(Stale):
        review.case_approve(case_id=case.pk, actor=HR, seen_revision=case.revision)


@pytest.mark.any_database
@pytest.mark.parametrize("actor", [AGENT, HIRE])
def test_only_hr_approves(actor):
    case = cases.submitted()

    with pytest.raises(PermissionDenied):
        review.case_approve(case_id=case.pk, actor=actor, seen_revision=case.revision)


def test_a_draft_cannot_be_approved():
    with pytest.raises(Refused, match="填寫中"):
        cases.approve(cases.filled())


def test_a_withdrawn_case_is_locked_even_for_hr():
    case = review.case_withdraw(case_id=cases.invited(MEI).pk, actor=HR)

    assert case.waiting_on is None
    assert codes(write(case, {"name": "王小美"}, HR).problems) == {"name": "locked"}


def test_a_waived_item_counts_as_done_until_the_waiver_is_lifted():
    case = write(cases.filled(), {"education_proof": None}).case
    with pytest.raises(Refused, match="原因"):
        review.item_waive(case_id=case.pk, actor=HR, key="education_proof", reason=" ")

    assert review.item_waive(case_id=case.pk, actor=HR, key="education_proof", reason="學校停辦").missing == []
    assert review.item_require(case_id=case.pk, actor=HR, key="education_proof").missing == ["education_proof"]


def test_every_write_has_an_author_and_can_be_undone():
    first = cases.write(cases.invited(MEI), {"name": "王小美"})
    case = write(first, {"name": "王大美"}).case
    change = case.changes.filter(key="name").latest("pk")
    assert (change.author, change.earlier) == (AGENT, "王小美")
    assert answers_at(case_file(case), first.revision)["name"] == "王小美"

    answer_restore(change=change, actor=HR)

    assert answers(case)["name"] == "王小美"
    assert case.changes.filter(key="name").latest("pk").earlier == "王大美"


def test_an_event_cannot_be_edited():
    cases.invited(MEI)

    with pytest.raises(TypeError):
        Event.objects.get(kind="invited").save()


def test_restricted_answers_can_be_left_out_down_to_the_cell():
    shown = Clearance(CLERK, default_form()).answers(
        {**LIN.answers, "special_status": ["indigenous"], "health_report": 1}
    )

    assert shown.keys() == LIN.answers.keys()
    assert shown["dependents"][1].keys() == LIN.answers["dependents"][1].keys() - {"adult_reason"}


def cells(case, row_id, data):
    return row_write(case_id=case.pk, actor=HIRE, key="emergency_contacts", row_id=row_id, data=data)


def test_rows_are_edited_by_id_without_touching_their_neighbours():
    case = cases.invited(MEI)
    for row_id in "abc":
        cells(case, row_id, {"name": f"Person {row_id}"})
    assert codes(cells(case, "d", {"name": "One too many"}).rejected) == {"emergency_contacts": "invalid"}

    cells(case, "a", None)
    outcome = cells(case, "c", {"relation": "朋友", "phone": "1"})

    assert codes(outcome.rejected) == {"emergency_contacts[1].phone": "invalid"}
    assert answers(case)["emergency_contacts"] == [{"name": "Person b"}, {"name": "Person c", "relation": "friend"}]


def test_a_blank_optional_file_that_was_returned_can_be_waived():
    case = cases.write(cases.filled(), {"health_exam": "done", "health_exam_date": "2026-12-01"})
    case = cases.send_back(cases.submit(case), health_report=ReturnReason.INCOMPLETE)

    review.item_waive(case_id=case.pk, actor=HR, key="health_report", reason="已交給廠護")

    assert cases.submit(case).state == "submitted"


def test_approval_drops_what_hrs_correction_has_hidden():
    case = cases.write(cases.submitted(LIN), {"bank_status": "later"}, HR)

    cases.approve(case)

    assert "bank_account" not in answers(case)


def test_a_flood_of_unknown_keys_is_listed_whole_with_suggestions_for_the_first():
    rejected = write(cases.invited(MEI), {f"nmae{number}": "" for number in range(100)}).rejected

    assert [found.message for found in rejected].count("表單沒有這個欄位。") == 80
    assert len(rejected) == 100
