"""The employer's numbers, the grade tables, and what a form needs."""

from datetime import UTC, datetime
from importlib import import_module
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from fixtures.demo_insurance import demo_insure
from onboarding.enrolment.numbers import numbers_of
from onboarding.mail import digest
from onboarding.models import Employer
from onboarding.policy import staff_actor
from onboarding.selectors.grades import grade_tables, minimum_wage
from onboarding.taiwan.grades import HEALTH_GRADES
from tests import cases
from tests.desk.elsewhere import second_employer, staff_of
from tests.desk.staff import url
from tests.enrolment.starters import TODAY, citizen, download, filed, insurance_of, rows_in, starter

NEXT_YEAR = TODAY.replace(year=2027, month=1, day=4)
GRADES = [31_000, *HEALTH_GRADES[2026][2:]]


def test_the_numbers_are_checked_and_travel_with_the_setup(manager, employer, tmp_path):
    tab = manager.tab("employer_insurance", employer)
    wrong = tab.send(labour_insurance_number="01234567", health_insurance_number="1", pension_rate="5.9").text
    assert [words in wrong for words in ("and the letter that follows", "Give nine digits", "at least 6")] == [True] * 3
    tab.send(pension_rate="10")

    call_command("dump_setup", str(file := tmp_path / "setup.json"), stdout=StringIO())
    Employer.objects.update(labour_insurance_number="", health_division="", pension_rate=6)
    call_command("load_setup", str(file), stdout=StringIO())

    assert list(numbers_of(Employer.objects.get()).values()) == ["01234567A", "012345678", "3", "10"]
    file.write_text(file.read_text().replace("01234567A", "A"))
    with pytest.raises(CommandError, match="labour_insurance_number: Give eight digits"):
        call_command("load_setup", str(file))


def test_a_year_starts_from_the_last_and_its_own_minimum_wage(manager):
    starter(wage=30_900, start=NEXT_YEAR)
    tab = manager.tab("grade_table", 2027)
    assert 2027 not in grade_tables()

    assert "The table for 2027 is saved, with 57 grades" in tab.send().text
    assert "|30900|30900|" in rows_in(download(manager, day=NEXT_YEAR).content)[1]


@pytest.mark.parametrize(
    "pasted",
    [
        "116年1月1日起實施\n級數\t月投保金額\t實際薪資月額\n第二組 級距1,500元\n"
        + "\n".join(f"{n}\t{grade:,}\t{GRADES[n - 1] + 1:,}-{grade:,}\t1,443" for n, grade in enumerate(GRADES)),
        ",".join(map(str, GRADES)),
        ",".join(f"{grade:,}" for grade in GRADES).replace("3", "３").replace(",", "，"),
    ],
    ids=["the agency's table", "a list", "full width"],
)
def test_a_table_can_be_pasted(manager, pasted):
    manager.tab("grade_table", 2027).send(monthly=31_000, hourly=206, text=pasted)

    assert (grade_tables()[2027].health_grades, minimum_wage(NEXT_YEAR)) == (GRADES, (31_000, 206))


def test_a_table_that_looks_wrong_is_saved_only_when_hr_insists(manager):
    tab, whole = manager.tab("grade_table", 2027), " ".join(map(str, GRADES))
    for text, words in {
        "nothing": "31,000 is not among these",
        whole.replace("36300", "3630"): "The step from 34,800 to 38,200 is unusually wide",
        whole[:59]: "Was all of the table pasted?",
    }.items():
        refused = tab.send(monthly=31_000, text=text)
        assert words in refused.text
    assert 2027 not in grade_tables()

    refused.send(sure="")
    assert grade_tables()[2027].health_grades[-1] == 45_800


@pytest.mark.any_database
def test_correcting_a_table_makes_tasks_of_those_filed_with_it(manager):
    case, tab = filed(manager, starter()), manager.tab("grade_table", 2026)

    tab.send(text=tab.forms[tab.address]["text"][0].replace("36,300", "36,400"))

    assert insurance_of(case) == "to_amend"


@pytest.mark.any_database
def test_hr_is_reminded_from_december_until_the_table_is_there(manager, clock):
    def reminded():
        manager.force_login(manager.user)
        words = digest.words(staff_actor(manager.user))
        return "no grade table for 2027" in manager.read("index"), bool(words and words.facts[-1].value == "2027")

    for day, expected in (((2026, 11, 30), False), ((2026, 12, 1), True), ((2027, 2, 1), True)):
        clock.move_to(datetime(*day, 2, tzinfo=UTC).timestamp())
        assert reminded() == (expected, expected)
    manager.tab("grade_table", 2027).send()
    assert reminded() == (False, False)


def test_one_employers_manager_cannot_change_the_table_of_all(employer):
    clerk = staff_of("clerk", second_employer())

    assert clerk.post(url("grade_table", 2027)).status_code == 403
    assert "Ask a manager who has every employer" in clerk.read("index")


def test_the_demos_later_years_are_labelled_as_examples_until_hr_saves_them(manager):
    demo_insure()
    starter(start=NEXT_YEAR)

    assert "2027 An example, not the agency's figures" in manager.read("grade_tables")
    assert "The grade table for 2027 is only an example" in manager.read("day_one", day=NEXT_YEAR)
    manager.tab("grade_table", 2027).send()
    assert "An example" not in manager.read("grade_tables")


def test_whoever_started_before_the_upgrade_is_not_offered_for_filing_again(manager):
    yesterday = TODAY.replace(day=24)
    earlier, today = starter(start=yesterday), starter(citizen(1))

    import_module("onboarding.migrations.0025_filings_begin").begin(apps, connection.schema_editor())

    assert (insurance_of(earlier), insurance_of(today)) == ("untracked", "due")
    assert "Nobody is in that workbook" in download(manager, day=yesterday).text
    assert insurance_of(cases.invitation_changed(earlier, start_date=TODAY)) == "due"
