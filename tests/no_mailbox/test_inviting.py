"""Inviting a hire who has no address, by each way in, and only once."""

import io
import json
from contextlib import suppress

import pytest
from django.core.management import call_command

from fixtures.people import LIN
from onboarding.mail import delivery
from onboarding.models import Case
from onboarding.services.credentials import link_issue
from tests import cases
from tests.a2a.agents import Agent
from tests.desk.staff import text, url
from tests.no_mailbox.hires import UNMAILED

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]


@pytest.fixture
def imported(tmp_path):
    def import_hires(*lines, options=()):
        (tmp_path / "hires.csv").write_text("\n".join(lines))
        printed = io.StringIO()
        with suppress(SystemExit):
            call_command("import_hires", tmp_path / "hires.csv", "--json", *options, stdout=printed)
        return json.loads(printed.getvalue())

    return import_hires


def test_the_command_needs_no_address_and_nothing_is_mailed(mail_server, mailoutbox):
    printed = io.StringIO()
    call_command("invite", "--name=阮文安", "--start-date=2027-01-04", "--json", stdout=printed)
    delivery.send_due()

    assert Case.objects.get(pk=json.loads(printed.getvalue())["case"]).email == ""
    assert mailoutbox == []


def test_the_form_can_be_submitted_without_an_address_and_giving_one_raises_no_flag():
    assert "email" not in cases.accepted(cases.submitted(UNMAILED))

    case = cases.invited(UNMAILED)
    cases.write(case, {"email": "mei@example.com"})
    assert not case.flags.filter(code="email_differs").exists()


def test_an_agent_is_told_that_the_address_is_required_only_of_a_hire_who_has_one():
    def is_required(person):
        groups = Agent.of(cases.invited(person)).call("get_requirements")["groups"]
        return next(field["required"] for group in groups for field in group["fields"] if field["key"] == "email")

    assert (is_required(UNMAILED), is_required(LIN)) == (False, True)


@pytest.mark.database
def test_the_question_and_the_links_follow_an_address_that_is_added_and_removed():
    case = cases.invited(UNMAILED)
    link_issue(case=case, actor=cases.HR)

    case = cases.invitation_changed(case, email="mei@example.com")
    assert (cases.accepted(case)["email"], case.waived) == ("mei@example.com", [])
    assert case.credentials.live().exists()

    case = cases.invitation_changed(case, email="")
    assert "email" not in [*cases.accepted(case), *case.missing]
    assert not case.credentials.live().exists()


@pytest.mark.parametrize(
    ("first", "second", "doubted"),
    [
        ("", "", True),
        ("", "b@example.com", True),
        ("a@example.com", "", True),
        ("a@example.com", "b@example.com", False),
    ],
)
@pytest.mark.database
def test_the_page_asks_before_inviting_a_name_again_that_no_address_tells_apart(manager, first, second, doubted):
    def invite(**typed):
        return text(manager.post(url("onboarding_case_add"), {"start_date": "2027-01-04", **typed}))

    invite(name="NGUYỄN VĂN AN", email=first)
    assert "is invited" in invite(name="Siti Aminah", email="")

    assert ("Nguyễn Văn An is open already" in invite(name="Nguyễn Văn An", email=second)) == doubted
    if doubted:
        invite(name="Nguyễn Văn An", email=second, sure="on")
    assert Case.objects.count() == 3


@pytest.mark.database
def test_a_list_without_addresses_invites_nobody_twice(imported):
    lines = ["一月新人名單", "姓名,到職日,部門", "阮文安,116/1/4,一廠", "Siti Aminah,116/1/4,一廠"]

    first, again = imported(*lines), imported(*lines)
    with_address = imported("姓名,到職日,Email", "阮文安,116/1/4,an@example.com")

    assert [result["invited"] for result in (first, again, with_address)] == [2, 0, 0]
    assert "get no mail, so print a sheet for each. Rows: 3, 4." in first["warnings"][0]["message"]
    assert "skipped by name alone" in again["warnings"][0]["message"]


@pytest.mark.parametrize(
    ("rows", "error"),
    [
        (["阮文安,116/1/4,,一廠", "阮文安,116/1/4,,二廠"], "has the same name"),
        (["阮文安,116/1/4,an@example.com,一廠", "阮文安,116/1/4,,一廠"], "has the same name"),
        (["阮文安,116/1/4,an.example.com,一廠"], "@"),
    ],
)
def test_namesakes_and_mistyped_addresses_stop_an_import(imported, rows, error):
    assert error in imported("姓名,到職日,Email,部門", *rows)["errors"][0]["message"]
    assert not Case.objects.exists()


def test_addresses_under_an_unknown_heading_are_left_out_only_on_request(imported):
    lines = ["姓名,到職日,公司信箱", "阮文安,116/1/4,an@example.com"]

    assert "Email" in imported(*lines)["errors"][0]["message"]
    assert imported(*lines, options=["--column=email="])["invited"] == 1
