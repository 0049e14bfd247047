"""A report of several pages, without JavaScript."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from onboarding.models import ReturnReason
from onboarding.selectors.answers import case_file
from onboarding.services.review import case_return
from tests import cases
from tests.web.hire import MEI, Hire, Page

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]

KEY = "health_report"
# A page is told by its width.
A, B, C, D = (cases.picture((width, 100)) for width in (201, 202, 203, 204))


@pytest.fixture
def report(hire):
    hire.open("group", "documents")
    hire.save({"health_exam": "done"})
    hire.save({KEY: A})
    hire.save({f"add:{KEY}": B})
    return hire.save({f"add:{KEY}": C}).form


def shown(hire, key=KEY):
    """The width of each page's preview."""
    hire.case.refresh_from_db()
    pages = case_file(hire.case, proposed=True).documents[key].pages.all()
    assert all(f"page={page.name}" in hire.page.html for page in pages)
    previews = (hire.client.get(reverse("hire:preview", args=[key]), {"page": page.name}) for page in pages)
    return [Image.open(BytesIO(preview.content)).width for preview in previews]


def test_pages_are_added_in_order_and_downloaded_as_one_pdf(hire, report):
    assert "3 pages" in hire.page.text
    assert shown(hire) == [201, 202, 203]
    assert hire.fetch("download", KEY)["Content-Type"] == "application/pdf"


def test_each_change_can_come_twice_and_from_a_stale_page(hire, report):
    changes = [
        ({f"add:{KEY}": D}, ("page:do", "save")),
        ({}, report.button(f"remove {KEY} ", 0)),
        ({}, report.button(f"rotate {KEY}", 1)),
        ({}, report.button(f"move {KEY}", 1)),
    ]
    for entries, button in changes:
        hire.post(entries, button, form=report)
        hire.post(entries, button, form=report)

    assert shown(hire) == [100, 203, 204]


def test_a_page_moves(hire, report):
    hire.post(press=report.button(f"move {KEY}", -1))

    assert shown(hire) == [201, 203, 202]


def test_a_removed_page_is_put_back_in_its_place(hire, report):
    for _retry in range(2):
        assert "Page 2 has been removed." in hire.post(press=report.button(f"remove {KEY} ", 1), form=report).text
    assert shown(hire) == [201, 203]

    hire.post(press=hire.page.form.button(f"undo {KEY}"))

    assert shown(hire) == [201, 202, 203]


def test_each_removed_page_can_be_put_back_after_other_changes(hire, report):
    hire.post(press=report.button(f"remove {KEY} ", 2))
    removed = hire.post(press=hire.page.form.button(f"remove {KEY} ", 0)).form
    hire.post({f"add:{KEY}": D}, ("page:do", "save"), form=report)

    for number in (1, 0, 0):
        hire.post(press=removed.button(f"undo {KEY}", number), form=removed)

    assert shown(hire) == [201, 202, 203, 204]


def test_a_stale_page_neither_removes_the_last_page_nor_turns_a_newer_file(hire, report):
    for number in range(3):
        hire.post(press=report.button(f"remove {KEY} ", number), form=report)
    assert "This is the only page" in hire.page.text
    hire.save({KEY: D})

    assert "removed or replaced in the meantime" in hire.post(press=report.button(f"rotate {KEY}"), form=report).text
    assert shown(hire) == [204]


def test_a_page_of_the_paper_letter_is_put_back():
    hire = Hire(cases.filled(MEI))
    hire.open("group", hire.case.form.group_of["signed_letter"].key)
    form = hire.save({"add:signed_letter": A}).form
    hire.post(press=form.button("remove signed_letter ", 1))

    hire.post(press=hire.page.form.button("undo signed_letter"))

    assert shown(hire, "signed_letter")[1:] == [201]


def test_the_accepted_file_offers_only_to_be_replaced():
    case = cases.approved(MEI)
    cases.ask_for(case, "education_proof")
    hire = Hire(case)

    form = hire.open("corrections").form
    assert (form.files, [value for _name, value in form.buttons if "rotate" in value]) == (["education_proof"], [])
    hire.save({"education_proof": A})
    hire.save({"add:education_proof": B})

    assert shown(hire, "education_proof") == [201, 202]


@pytest.mark.parametrize(
    ("chosen", "widths", "left_out"),
    [((D, b"words", A), [204], "2.png, 3.png"), ((b"words", D, A), [201, 202, 203], "1.png, 2.png, 3.png")],
    ids=["second", "first"],
)
def test_several_files_stop_at_the_first_that_is_refused(hire, report, chosen, widths, left_out):
    first, *others = (SimpleUploadedFile(f"{number}.png", content) for number, content in enumerate(chosen, start=1))
    data = report.values | {KEY: first, f"add:{KEY}": others, "page:do": "continue"}

    hire.page = Page(hire.client.post(report.action, data))

    assert "PNG" in hire.page.value(f"refused:{KEY}")
    assert f"Not uploaded: {left_out}" in hire.page.text
    assert shown(hire) == widths


def test_only_a_page_with_files_says_to_send_large_ones_one_at_a_time(hire):
    assert "one at a time" in hire.open("group", "documents").text
    assert "one at a time" not in hire.open("group", "basic").text


def test_a_returned_file_is_still_returned_when_its_pages_are_as_they_were():
    key, hire = "education_proof", Hire(cases.filled(MEI))
    hire.open("group", "documents")
    hire.save({f"add:{key}": A})
    case = cases.submit(hire.case)
    case_return(case_id=case.pk, actor=cases.HR, reasons={key: ReturnReason.UNREADABLE}, seen_revision=case.revision)
    hire.open("corrections")

    def is_returned(_page):
        case.refresh_from_db()
        return key in case.returned

    assert not is_returned(hire.post(press=hire.page.form.button(f"remove {key} ", 1)))
    assert is_returned(hire.post(press=hire.page.form.button(f"undo {key}")))
    assert not is_returned(hire.save({f"add:{key}": B}))
    assert is_returned(hire.post(press=hire.page.form.button(f"remove {key} ", 2)))
    assert not is_returned(hire.post(press=hire.page.form.button(f"undo {key}")))
