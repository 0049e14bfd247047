from datetime import timedelta

import pytest

from fixtures.people import LIN, MEI, NGUYEN
from hr_portal import roles
from onboarding.selectors.corrections import return_reasons
from tests import cases
from tests.desk.staff import Staff, url

pytestmark = pytest.mark.any_database


def checked(case):
    return {f"flag-{flag.pk}": flag.resolutions[0] for flag in case.flags.all()}


def test_approval_asks_for_each_open_flag_and_records_who_resolved_it(reviewer):
    case = cases.submitted()

    assert "Resolve each flag before approving" in reviewer.act("case_approve", case)
    assert case.state == "submitted"
    assert "王小美 is approved" in reviewer.act("case_approve", case, data=checked(case))
    assert (case.state, case.flags.get().resolved_by) == ("approved", "reviewer")


def test_approving_leads_to_the_next_case_and_at_last_home(reviewer, clock):
    first = cases.submitted(MEI)
    clock.shift(timedelta(minutes=1))
    second = cases.submitted(LIN)

    assert f"Approve {LIN.name}?" in reviewer.act("case_approve", first, data={"next": "", **checked(first)})
    assert "No other case is waiting" in reviewer.act("case_approve", second, data={"next": "", **checked(second)})


def test_skipping_goes_round_the_whole_queue(reviewer):
    queue = [cases.submitted(person) for person in (MEI, LIN, NGUYEN)]

    following = [reviewer.get(url("case_next", case)).url for case in queue]

    assert following == [url("onboarding_case_change", case) for case in (*queue[1:], queue[0])]


def test_a_stale_approval_is_refused_and_says_who_came_first(manager, reviewer):
    case = cases.submitted()
    seen = {"revision": case.revision, **checked(case)}
    manager.act("case_answer", case, "mobile", data={"mobile": "0912000444"})

    page = reviewer.act("case_approve", case, data=seen)

    assert "This case changed after you opened it" in page
    assert "“Saved answers”, by HR (manager) at 2026-12-25 10:00" in page
    assert case.state == "submitted"


def test_a_decision_that_names_no_revision_is_stale(reviewer):
    case = cases.submitted()

    for revision in ("", "²", "9" * 5000):
        assert "changed after you opened it" in reviewer.act("case_withdraw", case, data={"revision": revision})


def test_ticked_items_go_back_with_their_reasons_and_notes(reviewer):
    case = cases.submitted()
    ticks = {"keys": ["mobile", "id_front"], "reason-mobile": "confirm", "reason-id_front": "unreadable"}

    page = reviewer.act("case_return", case, data=ticks | {"note-id_front": "Too dark", "note-name": "Not ticked"})

    assert (case.state, case.returned) == ("returned", {"mobile": "confirm", "id_front": "unreadable"})
    assert return_reasons(case)["id_front"] == ("unreadable", "Too dark")
    assert "too small to read — Too dark" in page


def test_a_return_needs_an_item_and_a_listed_reason(reviewer):
    case = cases.submitted()

    assert "Choose at least one item" in reviewer.act("case_return", case)
    unlisted = {"keys": "mobile", "reason-mobile": "because"}
    assert "Choose a reason for returning “Mobile”" in reviewer.act("case_return", case, data=unlisted)
    assert case.state == "submitted"


def test_a_withdrawn_case_offers_no_more_decisions(reviewer):
    case = cases.submitted()

    page = reviewer.act("case_withdraw", case, data={"note": "Took another job"})

    assert case.state == "withdrawn"
    assert not any(offer in page for offer in ("Approve…", "Return for correction", "Withdraw the case"))
    assert "Took another job" in reviewer.read("onboarding_case_history", case)


def test_a_duplicate_is_compared_side_by_side_and_resolved_for_this_case_alone(reviewer):
    other = cases.submitted(MEI.but("twin@example.com", name="王大美"))
    case = cases.submitted()
    flag = case.flags.get(code="duplicate_id")

    page = reviewer.read("case_compare", case, flag)
    assert "Name as on your ID 王小美 王大美" in page
    assert "passport number The same F20****026" in page

    assert "Choose what you found" in reviewer.act("case_resolve", case, flag)
    assert "hired again" in reviewer.act("case_resolve", case, flag, data={"resolution": "rehire"})
    assert case.flags.get(code="duplicate_id").resolved_by == "reviewer"
    assert other.flags.get(code="duplicate_id").resolved_at is None


def test_a_flag_that_cleared_meanwhile_is_explained(reviewer):
    other, case = cases.filled(MEI.but("twin@example.com")), cases.submitted()
    flag = case.flags.get(code="duplicate_id")
    cases.write(other, {"id_number": "E200000016"})

    assert "cleared meanwhile" in reviewer.act("case_resolve", case, flag, data={"resolution": "mistake"})


def test_a_renewal_that_was_only_noted_can_be_asked_for(reviewer):
    case = cases.approved(NGUYEN)

    reviewer.act("case_proposal_ask", case, case.proposals.get(code="arc_renewal"))

    assert "arc_expiry" in case.unlocked


def test_coming_back_to_a_decision_after_signing_in_again_decides_nothing(reviewer):
    case = cases.submitted()

    response = reviewer.get(url("case_withdraw", case), {"revision": case.revision})

    case.refresh_from_db()
    assert (response.url, case.state) == (url("onboarding_case_change", case), "submitted")


def test_only_who_may_erase_withdraws_somebody_who_has_started(db, clock):
    before, after = cases.approved(), cases.approved(LIN)
    Staff("early", roles.REVIEWER).act("case_withdraw", before)
    clock.shift(timedelta(days=11))

    assert "may erase" in Staff("late", roles.REVIEWER).act("case_withdraw", after)
    assert (before.state, after.state) == ("withdrawn", "approved")
    Staff("manager", roles.MANAGER).act("case_withdraw", after)
    assert after.state == "withdrawn"


def test_a_follow_up_on_a_field_that_left_the_form_can_be_closed(manager):
    case = cases.approved(LIN)
    follow_up = case.proposals.create(keys=["shoe_size"], state="open")

    assert "It is closed" in manager.act("case_proposal_cancel", case, follow_up)


@pytest.mark.parametrize(
    ("action", "data"), [("case_answer", {"mobile": "0912000444"}), ("case_waive", {"reason": "已確認"})]
)
def test_a_return_that_hr_settles_itself_can_be_approved(reviewer, action, data):
    case = cases.send_back(cases.submitted(LIN), mobile="mismatch")

    reviewer.act(action, case, "mobile", data=data)

    assert (case.state, case.unlocked) == ("submitted", [])
    assert cases.approve(case).state == "approved"


def test_saving_an_answer_leads_back_to_its_place_on_the_page(reviewer):
    case = cases.submitted(LIN)
    address = url("case_answer", case, "mobile") + "?everything"
    assert address in reviewer.page("onboarding_case_change", case).text

    reply = reviewer.post(address, {"revision": case.revision, "mobile": "0912000444"})

    assert reply.url == url("onboarding_case_change", case) + "?everything=#item-mobile"
