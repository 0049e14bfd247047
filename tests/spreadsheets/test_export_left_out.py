"""Who an export leaves out, as its page says and as its file has it."""

from datetime import date, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from fixtures.people import LIN, MARIA, MEI, NGUYEN, PASUYA
from onboarding.models import Event, Resolution
from onboarding.retention.erasure import case_erase
from onboarding.retention.leaving import leaving_record
from onboarding.schema import Column, Is, Layout, Purpose
from onboarding.selectors import list_previews
from onboarding.selectors.lists import CaseList
from onboarding.services.flags import flag_resolve
from onboarding.services.review import case_withdraw
from onboarding.taiwan.dates import TAIPEI
from tests import cases
from tests.desk.staff import text
from tests.spreadsheets.test_export_lists import EXPORTING, ask, table

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]


@pytest.fixture
def hr(staff):
    return staff(*EXPORTING)


def page(client, name, **filters):
    return client.get(f"/admin/export/list/{name}/", filters)


def told(client, name, **filters):
    """Under each reason and note, the cases that the page names."""
    preview = page(client, name, **filters).context["preview"]
    return {group.why: set(group.cases) for group in (*preview.left_out, *preview.noted)}


def accounts(client, **form):
    return [row["Account number"] for row in table(client, "payroll", **form)]


def second_case(resolution, person=LIN):
    case = cases.submitted(person.but("again@example.com", bank_account="000555666777"))
    flag_resolve(flag=case.flags.get(code="duplicate_id"), actor=cases.HR, resolution=resolution)
    return cases.approve(case)


@pytest.mark.database
def test_the_page_names_everybody_who_is_left_out_with_the_reason(hr):
    cases.approved(LIN)
    no_account, waiting = cases.approved(MEI), cases.submitted(PASUYA)
    withdrawn = case_withdraw(case_id=cases.invited(MARIA).pk, actor=cases.HR)
    erased = case_erase(case_id=cases.invited(NGUYEN).pk, actor=cases.HR)
    cases.invited(MARIA, start_date=date(2027, 6, 1))

    shown = text(page(hr, "payroll", starts_until="2027-01-31"))

    assert told(hr, "payroll", starts_until="2027-01-31") == {
        "no_account": {no_account},
        "not_approved": {waiting},
        "withdrawn": {withdrawn},
        "erased": {erased},
    }
    for words in ("Left out: 4", "On the list: 1", f"Not approved yet 1 {PASUYA.name}", "outside these dates: 1"):
        assert words in shown
    assert not Event.objects.filter(kind="exported").exists()
    assert told(hr, "enrolment", state="not_withdrawn", starts_until="2027-01-31")["unapproved"] == {waiting}
    assert told(hr, "answers", state="submitted")["other_state"] >= {no_account}


def test_a_leaver_is_paid_until_the_next_month_is_over_and_never_enrolled(staff, clock):
    case = cases.approved(LIN)
    leaving_record(case_id=case.pk, actor=cases.HR, left_on=date(2027, 1, 20))

    def on(month, day):
        clock.move_to(datetime(2027, month, day, 12, tzinfo=TAIPEI).timestamp())
        return staff(*EXPORTING)

    assert told(on(1, 20), "enrolment") == {}
    hr = on(2, 28)
    assert (told(hr, "payroll"), told(hr, "enrolment")) == ({"leaver": {case}}, {"left": {case}})
    assert accounts(hr) == ["000123456789"]
    assert told(hr, "payroll", left_from="2027-02-01") == {"left": {case}}
    hr = on(3, 1)
    assert (told(hr, "payroll"), told(hr, "answers")) == ({"left": {case}}, {})
    assert "No case matches" in ask(hr, "payroll").text
    assert accounts(hr, left_from="2027-01-01") == ["000123456789"]


@pytest.mark.parametrize("resolution", [Resolution.REHIRE, Resolution.MISTAKE])
def test_one_person_with_two_cases_is_listed_once_under_the_newer(hr, resolution):
    first, second = cases.approved(LIN), second_case(resolution)

    assert told(hr, "enrolment") == {"same_person": {first}}
    assert told(hr, "payroll") == {"same_person": {first}, "other_account": {second}}
    assert accounts(hr) == ["000555666777"]
    assert len(table(hr, "answers")) == 2


@pytest.mark.database
def test_a_second_case_that_cannot_be_listed_does_not_push_the_first_out(hr):
    cases.approved(LIN)
    second = second_case(Resolution.REHIRE)
    case_withdraw(case_id=second.pk, actor=cases.HR)
    draft = cases.filled(LIN.but("third@example.com"))

    assert accounts(hr) == ["000123456789"]
    assert told(hr, "enrolment", state="not_withdrawn") == {"withdrawn": {second}, "same_person": {draft}}

    cases.approved(LIN.but("fourth@example.com", bank_status="later")).flags.update(resolution=Resolution.REHIRE)
    assert accounts(hr) == ["000123456789"]


def test_two_people_with_one_id_number_are_both_listed_and_pointed_out(hr):
    both = {cases.approved(LIN), second_case(Resolution.DIFFERENT_PEOPLE)}
    mistyped = cases.write(cases.invited(MEI), {"id_number": LIN.answers["id_number"]})

    assert told(hr, "payroll")["shared_id"] == both
    assert len(accounts(hr)) == 2
    assert told(hr, "enrolment", state="not_withdrawn")["shared_id"] == both | {mistyped}


def test_a_waiting_change_is_pointed_out_only_on_the_lists_that_it_would_alter(hr):
    case, first_account = cases.approved(LIN), cases.approved(MEI)
    cases.ask_for(case, "bank_account")
    cases.write(first_account, {"bank_status": "have", "bank_code": "822", "bank_account": "000555666777"})

    assert told(hr, "payroll") == {"answer_owed": {case}, "no_account": {first_account}}

    cases.write(case, {"bank_account": "000111222333"})

    assert told(hr, "payroll") == {"change_waiting": {case}, "no_account": {first_account}}
    assert told(hr, "enrolment") == {}
    assert accounts(hr) == ["000123456789"]


def test_dependants_are_not_enrolled_where_the_hire_is_not(hr):
    case = cases.approved(LIN.but(LIN.email, nhi_enrol="other_job"))
    cases.approved(MEI.but(MEI.email, nhi_enrol="other_job"))

    assert [row["Dependant"] for row in table(hr, "enrolment")] == [None, None]
    assert told(hr, "enrolment") == {"rows_left_out": {case}}
    assert "Dependants left out: they join NHI at the employer" in text(page(hr, "enrolment"))


def test_a_download_from_a_page_that_is_out_of_date_shows_the_page_again(hr):
    cases.approved(LIN)
    case = cases.approved(PASUYA)
    seen = page(hr, "enrolment").context["preview"].fingerprint
    assert ask(hr, "enrolment", seen=seen).streaming
    case_withdraw(case_id=case.pk, actor=cases.HR)

    shown = text(ask(hr, "enrolment", seen=seen))

    assert "has changed since this page was opened" in shown
    assert f"The case was withdrawn 1 {PASUYA.name}" in shown


def test_the_page_is_bounded_and_the_saved_reasons_cover_everybody(hr, monkeypatch):
    monkeypatch.setattr(list_previews, "MOST_NAMED", 1)
    monkeypatch.setattr(list_previews, "MOST_READ", 1)

    def queries():
        with CaptureQueriesContext(connection) as captured:
            page(hr, "enrolment")
        return len(captured)

    cases.approved(LIN.but(LIN.email, nhi_enrol="other_job")), cases.invited(MEI)
    with_few = queries()
    cases.approved(PASUYA), cases.invited(MARIA)

    shown = text(page(hr, "enrolment"))
    assert queries() == with_few
    assert (MARIA.name in shown, MEI.name in shown, "The answers of 1 earlier" in shown) == (True, False, True)
    rows = table(hr, "enrolment", reasons="")
    assert [(row["Name on the invitation"], row["Left out because"]) for row in rows] == [
        (LIN.name, None),
        (MEI.name, "Not approved yet"),
        (MARIA.name, "Not approved yet"),
    ]
    assert rows[0]["Listed, but note"].startswith("Dependants left out")


def test_a_layout_with_a_condition_of_its_own_accounts_for_every_case():
    man, woman = cases.approved(LIN), cases.approved(MEI)
    layout = Layout(Purpose.ENROLMENT, "男", "Men", when=Is("gender", "male"), columns=[Column("名", "Name", ["name"])])
    men = CaseList(actor=cases.HR, layout=layout)

    assert [(entry.case, entry.answers["gender"]) for entry in men.included()] == [(man, "male")]
    assert [(entry.case, entry.reason) for entry in men.entries() if entry.reason] == [(woman, "not_applicable")]
    assert [group.cases for group in list_previews.list_preview(men).left_out] == [[woman]]
