import io

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from fixtures import people
from hr_portal.imports import services
from hr_portal.imports.models import Batch, Import
from onboarding.models import Case
from tests import cases
from tests.sheets.files import MEI, many, text


@pytest.fixture
def hr(staff):
    return staff("view_case", "add_case")


def upload(client, content):
    return client.post("/admin/import/", {"file": SimpleUploadedFile("hires", content)}, follow=True)


def act(client, action):
    return client.post(f"/admin/import/{Import.objects.get().pk}/{action}/", follow=True)


def test_nobody_is_invited_until_the_preview_is_confirmed(hr):
    preview = upload(hr, text()).text
    assert "2027-01-04 (ROC 116/1/4)" in preview
    assert not Case.objects.exists()

    assert "Invited: 2. Skipped: 0." in act(hr, "confirm").text
    assert Case.objects.first().events.get().actor_name == "hr0"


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


def test_faults_are_shown_as_text_and_nothing_is_kept(hr):
    page = upload(hr, text([["姓名", "Email(<b>)", "到職日"], ["王小美", "mei.wang", "116/1/4"]])).text

    assert "Email(&lt;b&gt;)" in page
    assert "exactly one @" in page
    assert not Import.objects.exists()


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
