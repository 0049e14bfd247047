import csv
import hashlib
import io
import json

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from fixtures.people import LIN, MARIA, MEI
from onboarding.models import Event
from onboarding.retention.erasure import case_erase
from tests import cases

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.any_database]


@pytest.fixture
def export(capfdbinary):
    def run(*arguments):
        call_command("export_hires", *arguments)
        return capfdbinary.readouterr().out

    return run


def lines(output):
    return [json.loads(line) for line in output.splitlines()]


@pytest.mark.database
def test_a_line_holds_the_answers_as_an_agent_sends_them(export):
    case = cases.approved(LIN)

    [line] = lines(export("--format", "jsonl"))

    assert (line["case"], line["state"]) == (case.pk, "approved")
    assert line["answers"] == {**LIN.answers, "email": LIN.email, "start_date": "2027-01-04", "privacy_ack": True}
    assert line["documents"]["id_front"]["sha256"] == hashlib.sha256(cases.picture()).hexdigest()
    assert line["documents"]["id_front"]["size"] == len(cases.picture())


def test_both_cases_of_a_duplicate_are_flagged(export):
    first, second = (cases.write(cases.invited(p), {"id_number": "F200000026"}) for p in (MEI, LIN))

    flags = [[(flag["code"], flag["other_case"]) for flag in line["flags"]] for line in lines(export("--format=jsonl"))]

    assert flags == [[("duplicate_id", second.pk)], [("duplicate_id", first.pk)]]


def test_hidden_answers_and_files_stay_in(export):
    cases.write(cases.filled(LIN), {"bank_status": "later"})

    [line] = lines(export("--format", "jsonl"))

    assert "bank_account" not in line["answers"]
    assert "bank_proof" not in line["documents"]


def test_state_narrows_the_export_and_the_event_says_so(export):
    cases.invited(MEI)
    case = cases.submitted(MARIA)

    assert [line["case"] for line in lines(export("--format", "jsonl", "--state", "submitted"))] == [case.pk]
    event = Event.objects.get(kind="exported")
    assert event.detail == {
        "export": "answers",
        "format": "jsonl",
        "cases": 1,
        "restricted": True,
        "employer": case.employer_id,
        "state": "submitted",
    }


def test_who_is_left_out_is_told_on_standard_error_without_names(capfd):
    draft, approved, erased = cases.invited(LIN), cases.approved(MARIA), cases.invited(MEI)
    case_erase(case_id=erased.pk, actor=cases.HR)

    call_command("export_hires", "--format", "jsonl", "--state", "approved")

    output, told = capfd.readouterr()
    assert [line["case"] for line in lines(output)] == [approved.pk]
    assert told.splitlines()[:2] == [
        f"Left out (1): Not approved yet. Case numbers: {draft.pk}",
        f"Left out (1): Their data has been erased. Case numbers: {erased.pk}",
    ]


def test_csv_has_keys_and_stored_values_unless_labels_are_asked_for(export):
    cases.filled(LIN)

    def row(*arguments):
        return next(csv.DictReader(io.StringIO(export("--format", "csv", *arguments).decode("utf-8-sig"))))

    assert row().items() >= {"name": "林𡘙明", "gender": "male", "mail_same": "true", "pension_rate": "0"}.items()
    assert row()["dependents[3].name"] == "林老父"
    assert row("--labels").items() >= {"性別（依證件）": "男", "出生年月日": "1980-11-02", "銀行代碼": "004"}.items()


def test_an_output_file_is_private(export, tmp_path):
    cases.filled(LIN)
    path = tmp_path / "hires.xlsx"

    assert export("--format", "xlsx", "--output", str(path)) == b""

    row = dict(zip(*openpyxl.load_workbook(path).active.values, strict=True))
    assert row["bank_account"] == "000123456789"
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_place_that_cannot_be_written_is_named_and_is_no_export(export, tmp_path):
    with pytest.raises(CommandError, match=r"Cannot write .*nowhere.*No such file"):
        export("--format", "csv", "--output", str(tmp_path / "nowhere" / "hires.csv"))
    assert not Event.objects.exists()
