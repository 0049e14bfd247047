"""The hire chooses between two answers: one from another phone, or one that followed a name since corrected."""

import pytest
from django.urls import reverse

from onboarding.models import ReturnReason
from tests import cases
from tests.web.hire import LIN, MEI, Hire

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]
QUESTION = "Which is right?"


@pytest.fixture
def overtaken(hire):
    """On a page that was drawn before another phone saved a mobile number."""
    hire.open("group", "contact")
    cases.write(hire.case, {"mobile": "0912000222"})
    return hire


def test_an_older_entry_waits_for_the_hires_choice_and_the_others_are_saved(overtaken):
    overtaken.post({"mobile": "0912000111", "email": "new@example.com"})
    page = overtaken.post()

    assert (overtaken.stored["mobile"], overtaken.stored["email"]) == ("0912000222", "new@example.com")
    assert (page.path, page.value("mobile")) == (reverse("hire:group", args=["contact"]), "0912000111")
    assert QUESTION in page.text


@pytest.mark.parametrize(("button", "chosen"), [("keep", "0912000111"), ("take", "0912000222")])
def test_either_answer_can_be_chosen(overtaken, button, chosen):
    overtaken.save({"mobile": "0912000111"})

    page = overtaken.do(f"{button} mobile")

    assert (overtaken.stored["mobile"], page.value("mobile")) == (chosen, chosen)
    assert QUESTION not in page.text


@pytest.mark.parametrize("button", ["keep", "take"])
def test_a_choice_does_not_cover_an_answer_that_is_newer_still(overtaken, button):
    overtaken.save({"mobile": "0912000111"})
    cases.write(overtaken.case, {"mobile": "0912000333"})

    assert QUESTION in overtaken.do(f"{button} mobile").text
    assert overtaken.stored["mobile"] == "0912000333"


def test_typing_the_earlier_answer_again_is_asked_about_too(hire):
    cases.write(hire.case, {"mobile": "0912000333"})
    hire.prove()
    hire.open("group", "contact")
    cases.write(hire.case, {"mobile": "0912000444"})
    hire.save({"mobile": "091200"})

    page = hire.save({"mobile": "0912000333"})

    assert (page.value("mobile"), QUESTION in page.text) == ("0912000333", True)


def test_the_same_answer_in_another_spelling_asks_nothing(overtaken):
    assert QUESTION not in overtaken.save({"mobile": "0912-000-222"}).text


def test_a_pages_own_entry_whose_reply_was_lost_asks_nothing(overtaken):
    overtaken.page.form.values["sent:mobile"] = ["0912-000-222"]

    overtaken.save({"mobile": "0912000111"})

    assert overtaken.stored["mobile"] == "0912000111"


def test_a_stale_page_neither_replaces_a_newer_cell_nor_removes_its_row():
    hire = Hire(cases.filled(MEI))
    hire.open("group", "emergency")
    stale = hire.do("add emergency_contacts").form
    row = hire.page.rows("emergency_contacts")[0]
    name = f"emergency_contacts.{row}.name"
    hire.save({name: "王二同"})

    assert "has not been removed" in hire.post(press=("page:do", f"remove emergency_contacts {row}"), form=stale).text
    assert QUESTION in hire.post({name: "王三同"}, form=stale).text
    assert hire.stored["emergency_contacts"][0]["name"] == "王二同"
    hire.do(f"keep {name}")
    assert hire.stored["emergency_contacts"][0]["name"] == "王三同"


@pytest.mark.parametrize(("button", "holder"), [("take", "林大明"), ("keep", LIN.name)])
def test_a_corrected_name_is_offered_as_the_account_holder_before_going_on(button, holder):
    hire = Hire(cases.filled(LIN))
    assert "bank_holder" not in hire.open("group", "basic").questions

    assert "Use “林大明”" in hire.post({"name": "林大明"}).text
    assert "Use “林大明”" in hire.open("group", "bank").text
    hire.do(f"{button} bank_holder")

    assert hire.stored["bank_holder"] == holder
    assert "bank_holder" not in hire.open("group", "basic").questions


def test_a_returned_name_takes_the_account_holder_with_it():
    hire = Hire(cases.send_back(cases.submitted(LIN), name=ReturnReason.MISMATCH))

    assert "Use “林大明”" in hire.post({"name": "林大明"}).text
    hire.do("take bank_holder")

    assert hire.post().path == reverse("hire:check")
    assert hire.stored["bank_holder"] == "林大明"


def test_a_holder_that_never_repeated_the_name_is_left_alone():
    hire = Hire(cases.write(cases.filled(LIN), {"bank_holder": "LIN TA MING"}))
    hire.open("group", "basic")

    assert "bank_holder" not in hire.save({"name": "林大明"}).questions


def test_hrs_note_stays_while_the_answer_is_corrected_and_goes_with_the_next_return():
    case = cases.send_back(
        cases.submitted(MEI), {"reg_street": "The floor is missing"}, reg_street=ReturnReason.MISMATCH
    )
    hire = Hire(case)

    page = hire.save({"reg_street": "樣本街8號3樓"})

    assert "The floor is missing" in page.text
    assert "keep:reg_street" not in page.form.values
    cases.send_back(cases.submit(case), reg_city=ReturnReason.CONFIRM, reg_street=ReturnReason.CONFIRM)
    assert "The floor is missing" not in hire.open("corrections").text
