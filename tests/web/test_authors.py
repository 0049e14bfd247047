"""Who wrote each answer, row and cell, as the hire is shown it."""

import pytest

from onboarding.services.credentials import token_issue
from tests import cases
from tests.desk.test_authors import AGENT, FATHER, SISTER, edit_row

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]


@pytest.fixture
def agent(hire):
    return token_issue(case=hire.case, actor=cases.HIRE, name="Helper")[0].actor


@pytest.mark.parametrize("page", ["check", "assistants"])
def test_an_agents_rows_stay_its_own_after_the_hire_edits_one(hire, agent, page):
    cases.write(hire.case, {"emergency_contacts": [FATHER, SISTER]}, agent)
    edit_row(hire.case, 0, {"name": "王大明"})

    shown = hire.open(page).text

    assert f"Name 王大明 Relationship Family Written by {AGENT} Phone 0922000111 Written by {AGENT}" in shown
    assert f"Name 王小芳 Relationship Family Phone 0922000222 Whole row written by {AGENT}" in shown


@pytest.mark.parametrize("page", ["check", "assistants"])
def test_the_hire_is_shown_their_own_answer_that_an_agent_replaced(hire, agent, page):
    cases.write(hire.case, {"name": "王小美", "emergency_contacts": [FATHER]})
    cases.write(hire.case, {"name": "王小每", "emergency_contacts": None}, agent)

    shown = hire.open(page).text

    assert f"王小每 Written by {AGENT} {AGENT} replaced your own answer, which was: 王小美" in shown
    assert "which was: 王大同 / Family / 0922000111" in shown


def test_what_hr_entered_is_marked_without_the_name_of_an_account(hire):
    shown = hire.open("check").text

    assert f"{hire.case.email} Written by HR" in shown
    assert "(hr)" not in shown
