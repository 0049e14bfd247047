"""Who wrote each answer, row and cell, as HR is shown it."""

import pytest

from fixtures.people import LIN, MEI
from onboarding.selectors.answers import case_file
from onboarding.services.answers import row_write
from onboarding.services.credentials import token_issue
from tests import cases
from tests.desk.staff import text, url

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]

FATHER = {"name": "王大同", "relation": "family", "phone": "0922000111"}
SISTER = {"name": "王小芳", "relation": "family", "phone": "0922000222"}
FRIEND = {"name": "李四", "relation": "friend", "phone": "0922000333"}
AGENT = "AI assistant (Helper)"
REPLACED = f"{AGENT} replaced the hire's own answer"


@pytest.fixture
def case():
    return cases.invited(MEI)


@pytest.fixture
def agent(case):
    return token_issue(case=case, actor=cases.HIRE, name="Helper")[0].actor


def edit_row(case, position, cells, key="emergency_contacts"):
    row_id = case_file(case).stored.row_ids[key][position]
    assert not row_write(case_id=case.pk, actor=cases.HIRE, key=key, row_id=row_id, data=cells).rejected


def test_one_edit_by_the_hire_leaves_the_other_cells_and_rows_the_agents(reviewer, case, agent):
    cases.write(case, {"emergency_contacts": [FRIEND, FATHER, SISTER]}, agent)
    edit_row(case, 1, {"name": "王大明"})
    edit_row(case, 0, None)
    reveal = reviewer.post(url("case_reveal", case, "emergency_contacts"))

    for page in (reviewer.review(case), reviewer.read("case_answer", case, "emergency_contacts")):
        assert f"Name 王大明 New hire Relationship Family {AGENT} Phone 092****111 {AGENT}" in page
        assert f"Name 王小芳 Relationship Family Phone 092****222 Written by {AGENT}" in page
    assert f"0922000222 Written by {AGENT}" in text(reveal)


def test_removing_a_row_does_not_make_the_others_the_hires_in_the_history(reviewer, case, agent):
    cases.write(case, {"emergency_contacts": [FRIEND, FATHER]}, agent)
    edit_row(case, 0, None)

    assert f"092****111 Written by {AGENT}" in reviewer.read("case_answer", case, "emergency_contacts")


def test_the_hires_row_stays_theirs_when_an_agent_sends_it_again_in_another_place(reviewer, case, agent):
    cases.write(case, {"emergency_contacts": [FATHER], "name": "王小美"})
    cases.write(case, {"emergency_contacts": [SISTER, FATHER], "name": "王小美"}, agent)

    page = reviewer.review(case)

    assert f"092****222 Written by {AGENT}" in page
    assert "092****111 Written by New hire" in page
    assert "王小美 New hire" in page
    assert REPLACED not in page


def test_the_hires_own_answer_is_shown_until_a_person_settles_it(reviewer, case, agent):
    cases.write(case, {"name": "王小美", "phone": "0220000123"})
    cases.write(case, {"name": "王小每", "phone": None, "email": "other@example.com"}, agent)
    cases.write(case, {"name": "王曉每"}, agent)

    page = reviewer.review(case)
    assert f"王曉每 {REPLACED}, which was: 王小美" in page
    assert f"Blank {REPLACED}, which was: 0220000123" in page
    assert page.count(REPLACED) == 2
    assert reviewer.read("case_answer", case, "name").count("Replaced the hire's own answer") == 1

    cases.write(case, {"name": "王曉美"})
    cases.write(case, {"phone": "0220000123"}, agent)
    assert REPLACED not in reviewer.review(case)


def test_a_row_that_an_agent_dropped_is_shown_masked_even_after_the_hire_edits_the_list(reviewer, case, agent):
    seen = cases.write(case, {"emergency_contacts": [FATHER]}).revision
    cases.write(case, {"emergency_contacts": [SISTER]}, agent)
    assert "New hire" not in reviewer.review(case)
    edit_row(case, 0, {"name": "王小方"})

    page = reviewer.page("onboarding_case_change", case)

    assert f"{REPLACED}, which was: Name 王大同 Relationship Family Phone 092****111" in text(page)
    assert FATHER["phone"] not in page.text
    assert f'data-revision="{seen}"' in page.text


def test_a_write_to_a_restricted_cell_shows_only_to_those_who_may_see_it(reviewer, manager, case, agent):
    child = LIN.answers["dependents"][0] | {"birthday": "2005-01-02", "relation": "child", "use": ["nhi"]}
    cases.write(case, {"has_dependents": True, "dependents": [child | {"adult_reason": "student"}]})
    cases.write(case, {"dependents": [child | {"adult_reason": "unable"}]}, agent)

    assert REPLACED in manager.review(case)
    assert AGENT not in reviewer.review(case)
    assert AGENT not in reviewer.read("case_answer", case, "dependents")
