import io

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from fixtures import people
from hr_portal.imports import services
from hr_portal.imports.models import Batch, Import, StagedTable
from onboarding.models import Case
from onboarding.retention.erasure import case_erase
from tests import cases
from tests.spreadsheets.files import HEADINGS, HSU, MEI, many, text, workbook

pytestmark = pytest.mark.any_database


@pytest.fixture
def hr(staff):
    return staff("view_case", "add_case")


def upload(client, content):
    return client.post("/admin/import/", {"file": SimpleUploadedFile("hires", content)}, follow=True)


def act(client, action, **entries):
    return client.post(f"/admin/import/{Import.objects.get().pk}/{action}/", entries, follow=True)


def test_nobody_is_invited_until_the_preview_is_confirmed(hr):
    preview = upload(hr, text()).text
    assert "2027-01-04 (ROC 116/1/4)" in preview
    assert not Case.objects.exists()

    assert "Invited: 2. Skipped: 0." in act(hr, "confirm").text
    assert Case.objects.first().events.get().actor_name == "hr0"


@pytest.mark.database
def test_confirming_twice_invites_once(hr):
    upload(hr, text())
    act(hr, "confirm")

    assert "Invited: 2." in act(hr, "confirm").text
    assert Case.objects.count() == 2


def test_a_case_opened_since_the_preview_is_skipped(hr):
    upload(hr, text())
    cases.invited(people.MEI)

    page = act(hr, "confirm").text

    assert "Invited: 1. Skipped: 1." in page
    assert "listed twice: row 2" in page


@pytest.mark.database
def test_faults_are_shown_as_text_and_cannot_be_confirmed(hr):
    page = upload(hr, text([["姓名", "Email(例<a>)", "到職日"], ["王小美", "<i>", "116/1/4"], HSU[:3]])).text

    assert "Email(例&lt;a&gt;)" in page
    assert "<i>" not in page
    assert "exactly one @" in page
    assert "Nobody was invited" in act(hr, "confirm").text
    assert not Case.objects.exists()


def test_a_file_that_cannot_be_opened_is_not_kept(hr):
    assert "The file is empty" in upload(hr, b"").text
    assert not Import.objects.exists()


UNSURE = text([["姓名", "信箱(公司)", "到職日", "組別"], MEI[:4]])
SETTLED = {"A": "name", "B": "email", "C": "start_date", "D": "department"}


def test_hr_is_asked_chooses_the_columns_and_is_not_asked_again(hr):
    page = upload(hr, UNSURE).text
    assert "may not be the hire" in page
    assert MEI[1] in page

    assert "To invite: 1." in act(hr, "columns", **SETTLED).text
    act(hr, "confirm", **SETTLED)

    assert Case.objects.get().department == "產品部"
    assert not StagedTable.objects.exists()
    assert "cannot be changed" in act(hr, "columns", **SETTLED).text
    assert "To invite: 1." in upload(hr, UNSURE.replace(b"mei", b"amy")).text


@pytest.mark.database
def test_columns_that_hr_has_not_seen_applied_invite_nobody(hr):
    upload(hr, UNSURE)
    act(hr, "columns", **SETTLED)
    other = SETTLED | {"D": "title"}

    assert "nobody was invited yet" in act(hr, "confirm", **other).text
    assert not Case.objects.exists()
    act(hr, "confirm", **other)
    assert Case.objects.get().title == "產品部"


def test_a_choice_that_lacks_a_required_column_is_not_remembered(hr):
    upload(hr, text())
    assert "No heading was found for: Start date" in act(hr, "columns", A="name", B="email").text
    assert "To invite: 2." in upload(hr, text()).text


def test_a_column_without_a_heading_can_be_chosen_and_may_be_gone_next_time(hr):
    upload(hr, workbook([HEADINGS[:3], MEI[:4]]))

    assert act(hr, "columns", **SETTLED).context["rows"][0][0].invitation.department == "產品部"
    assert upload(hr, text([HEADINGS[:3], MEI[:3]])).context["staged"].positions.keys() == {
        "name",
        "email",
        "start_date",
    }


def test_one_thing_cannot_come_from_two_columns(hr):
    upload(hr, UNSURE)
    assert "Column B is taken for this too" in act(hr, "columns", **SETTLED | {"D": "email"}).text


@pytest.mark.parametrize("heading", ["Email", "Surel"])
def test_an_erased_person_does_not_come_back_with_other_columns(hr, heading):
    case = cases.invited(people.MEI)
    upload(hr, text([["姓名", heading, "到職日", "組別"], MEI[:4], HSU[:4]]))

    case_erase(case_id=case.pk, actor=cases.HR)

    page = act(hr, "columns", **SETTLED).text
    assert "To invite: 1. To skip: 0." in page
    assert MEI[1] not in page


def test_cancelling_removes_the_rows_but_cannot_undo_a_confirmation(hr):
    upload(hr, text())
    assert "Nobody was invited" in act(hr, "cancel").text
    assert not Batch.objects.exists()

    upload(hr, many(101))
    act(hr, "confirm")
    assert "cannot be cancelled" in act(hr, "cancel").text
    assert Batch.objects.exists()


def test_a_long_list_is_previewed_in_pages_and_shows_its_progress(hr):
    address = upload(hr, many(150)).request["PATH_INFO"]
    assert "hire149@example.com" in hr.get(address, {"page": 2}).text

    assert "100 of 150 rows done" in act(hr, "confirm").text
    services.import_continue(Import.objects.get().pk)
    assert "Invited: 150." in hr.get(address).text


def test_an_import_is_its_uploaders_alone(hr, staff):
    address = upload(hr, text()).request["PATH_INFO"]
    colleague = staff("view_case", "add_case")

    assert colleague.get(address).status_code == 404
    assert act(colleague, "confirm").status_code == 404
    assert upload(staff("view_case"), text()).status_code == 403


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_both_templates_can_be_filled_in_and_imported(hr, language):
    def template(format):
        return hr.get(f"/admin/import/template.{format}", headers={"accept-language": language}).content

    book, filled = openpyxl.load_workbook(io.BytesIO(template("xlsx"))), io.BytesIO()
    book.active.append(MEI)
    book.save(filled)

    for content in (filled.getvalue(), template("csv") + text([MEI])):
        preview = upload(hr, content)
        assert (preview.context["staged"].rows, preview.context["staged"].unread_headings) == (1, [])
        assert all(cell in preview.text for cell in MEI)
