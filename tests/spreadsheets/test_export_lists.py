import csv
import io
from uuid import uuid4
from zipfile import ZipFile

import openpyxl
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.utils.escape import unescape

from fixtures.people import LIN, MARIA, MEI, PASUYA
from hr_portal.exports import xlsx
from onboarding.models import Event
from onboarding.services.documents import document_upload
from onboarding.services.review import case_withdraw
from tests import cases

pytestmark = pytest.mark.any_database

EXPORTING = ("view_case", "view_answers", "export_case")


@pytest.fixture
def hr(staff):
    return staff(*EXPORTING, "view_restricted")


def ask(client, name, **form):
    return client.post(f"/admin/export/list/{name}/", {"format": "xlsx", **form})


def table(client, name, **form):
    headings, *rows = openpyxl.load_workbook(io.BytesIO(ask(client, name, **form).getvalue())).active.values
    assert len(set(headings)) == len(headings)
    return [dict(zip(headings, row, strict=True)) for row in rows]


def test_all_answers_are_in_words_with_their_zeros(hr):
    cases.filled(LIN)

    [row] = table(hr, "answers")

    assert (row["Name as on your ID"], row["Sex as on your ID"]) == ("林𡘙明", "Male")
    assert (row["Mobile"], row["Bank code"], row["Account number"]) == ("0933000222", "004", "000123456789")
    assert (row["Dependants 4 / Name"], row["Dependants 5 / Name"]) == ("林老父", None)


@pytest.mark.parametrize("typed", ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "＝1+1"])
def test_no_cell_runs_as_a_formula(hr, typed):
    cases.write(cases.invited(MEI), {"name_rare_char": typed})

    content = ask(hr, "answers", format="csv").getvalue()
    [row] = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    sheet = openpyxl.load_workbook(io.BytesIO(ask(hr, "answers").getvalue())).active

    assert content.startswith(b"\xef\xbb\xbf")
    assert row["My name has a character I cannot type"][0] == "'"
    assert {(cell.data_type, cell.number_format) for cell in sheet[2] if cell.value} == {("s", "@")}


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\r"), min_size=1) | st.just("_x0041_"))
def test_any_text_survives_a_workbook(text):
    content = b"".join(xlsx.write("A/B", ["heading"], [[text]]))
    assert unescape(openpyxl.load_workbook(io.BytesIO(content)).active["A2"].value) == text


def test_the_payroll_list_has_only_approved_accounts_whatever_is_asked(hr):
    cases.approved(LIN)
    cases.approved(MEI)
    cases.submitted(PASUYA)

    assert [row["Account number"] for row in table(hr, "payroll", state="submitted")] == ["000123456789"]


def test_an_account_given_after_approval_waits_for_acceptance(hr):
    case = cases.approved(LIN)
    follow_up = cases.ask_for(case, "bank_account", "bank_proof")
    cases.write(case, {"bank_code": "822", "bank_account": "000555666777", "bank_holder": LIN.name})
    case = document_upload(case_id=case.pk, actor=cases.HIRE, key="bank_proof", content=cases.picture()).case
    assert table(hr, "payroll")[0]["Account number"] == "000123456789"

    cases.accept(follow_up)

    assert table(hr, "payroll")[0]["Account number"] == "000555666777"


@pytest.mark.database
def test_enrolment_has_roc_dates_and_a_row_for_each_dependant(hr):
    cases.approved(LIN)

    rows = table(hr, "enrolment", state="approved")

    assert [row["Dependant"] for row in rows] == [None, "許範例", "林長子", "林次子", "林老父"]
    assert (rows[0]["Date of birth (ROC)"], rows[1]["Dependant's date of birth (ROC)"]) == ("0691102", "0710520")


def test_enrolment_can_take_the_unapproved_but_never_the_withdrawn(hr):
    cases.submitted(MEI), cases.invited(LIN)
    case_withdraw(case_id=cases.approved(PASUYA).pk, actor=cases.HR)

    assert [row["Insured person"] for row in table(hr, "enrolment", state="not_withdrawn")] == [MEI.name, LIN.name]
    assert "errorlist" in ask(hr, "enrolment", state="withdrawn").text


@pytest.mark.parametrize(("name", "format"), [("answers", "jsonl"), ("answers", "csv"), ("enrolment", "xlsx")])
def test_restricted_answers_needs_its_own_permission(hr, staff, name, format):
    case = cases.filled(LIN.but(LIN.email, special_status=["disability"]))
    # Small, so that it is flagged too.
    document_upload(case_id=case.pk, actor=cases.HIRE, key="health_report", content=cases.picture((300, 200)))
    traces = ["disability", "studying" if format != "jsonl" else "student"]
    traces += {"jsonl": ["health_report", "small_image"], "csv": ["examination report", "too small"]}.get(format, [])

    def found(client):
        content = ask(client, name, format=format, state="not_withdrawn" if name == "enrolment" else "").getvalue()
        content = ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml") if format == "xlsx" else content
        return [trace for trace in traces if trace in content.decode().lower()]

    assert found(hr) == traces
    assert found(staff(*EXPORTING)) == []


@pytest.mark.parametrize("held", ["view_answers", "export_case"])
def test_exporting_needs_both_permissions(staff, held):
    cases.invited(MEI)
    assert ask(staff("view_case", held), "answers").status_code == 403


@pytest.mark.database
def test_dates_narrow_the_export_and_it_is_recorded_before_it_is_read(hr):
    cases.invited(MEI)
    cases.invited(MARIA, start_date=cases.invited(LIN).start_date.replace(month=2))

    response = ask(hr, "answers", format="jsonl", starts_from="2027-02-04", starts_until="2027-02-04")

    event = Event.objects.get(kind="exported")
    assert (event.actor_name, event.detail["cases"], event.detail["starts_from"]) == ("hr0", 1, "2027-02-04")
    assert len(response.getvalue().splitlines()) == 1


def test_nothing_to_export_is_said_and_is_no_event(hr):
    assert "No case matches" in ask(hr, "payroll").text
    assert not Event.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_progress_follows_the_download_and_tells_of_an_interruption(hr, staff, monkeypatch):
    monkeypatch.setattr("hr_portal.exports.lists.PROGRESS_EVERY", 1)
    monkeypatch.setattr("hr_portal.exports.formats.PIECE_BYTES", 1)
    for person in (MEI, LIN, MARIA):
        cases.invited(person)
    whole, cut = uuid4(), uuid4()

    def progress(key, client=hr):
        return client.get(f"/admin/export/progress/{key}/").json()

    pieces = iter(ask(hr, "answers", format="jsonl", key=whole))
    next(pieces), next(pieces)
    assert progress(whole).items() >= {"running": True, "done": 1, "total": 3}.items()
    assert progress(whole, staff(*EXPORTING))["done"] == 0
    list(pieces)
    assert "Finished" in progress(whole)["message"]

    response = ask(hr, "answers", format="jsonl", key=cut)
    next(iter(response))
    response.close()
    assert "interrupted" in progress(cut)["message"]


def test_a_batch_takes_the_same_queries_however_many_cases_it_has(hr):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            ask(hr, "answers").getvalue()
        return len(captured)

    cases.filled(LIN)
    with_one = queries()
    cases.filled(PASUYA)
    cases.filled(MARIA)

    assert queries() == with_one
