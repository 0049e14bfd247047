"""Every page of a document, and its drawing, is kept, handed over and erased with it."""

import json
from io import BytesIO
from zipfile import ZipFile

import pypdfium2
import pytest

from fixtures.people import MEI
from hr_portal.privacy.holdings import personal_copy
from onboarding.backups import archive
from onboarding.models import Drawing, Upload
from onboarding.retention.erasure import case_erase, scans_erase
from onboarding.retention.orphans import unclaimed
from onboarding.services import drawings
from onboarding.services.documents import document_copy, document_upload, document_view
from onboarding.services.pages import page_remove
from tests import cases

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]

RED, BLUE, GREEN = (cases.picture(colour=colour) for colour in ("red", "blue", "green"))


def drawn(case, key, *contents):
    for content in contents:
        document = document_upload(case_id=case.pk, actor=cases.HIRE, key=key, content=content, add=True)
    document_copy(document)
    return document


def names_in(files):
    return sorted(str(path.relative_to(files)) for path in files.rglob("*") if path.is_file())


@pytest.mark.django_db(transaction=True)
def test_they_are_encrypted_claimed_verified_and_backed_up(command, files, tmp_path):
    drawn(cases.invited(MEI), "id_front", RED, BLUE)

    command("backup", tmp_path / "backup.tar")

    assert "4 files: 0 missing, 0 damaged, 0 orphaned" in command("verify")
    assert sorted(name for name, _sealed in archive.Reader(tmp_path / "backup.tar").files()) == names_in(files)
    assert list(unclaimed(names_in(files))) == []
    assert not any(b"JFIF" in (files / name).read_bytes() for name in names_in(files))


@pytest.mark.database
def test_erasing_scans_spares_only_what_another_document_shows(files):
    case = cases.invited(MEI)
    drawn(case, "id_front", RED, BLUE)
    shared = drawn(case, "education_proof", BLUE)

    scans_erase(case_id=case.pk, keys=["id_front"], seen_revision=shared.case.revision)
    assert names_in(files) == sorted([shared.upload.storage_name, shared.upload.drawings.get().storage_name])

    case_erase(case_id=case.pk, actor=cases.HR)
    assert names_in(files) == []


@pytest.mark.database
def test_a_drawing_that_an_erasure_overtakes_is_not_kept(files, monkeypatch):
    case, as_jpeg = cases.invited(MEI), drawings.rendering.as_jpeg
    document = document_upload(case_id=case.pk, actor=cases.HIRE, key="photo", content=RED)
    monkeypatch.setattr(
        drawings.rendering, "as_jpeg", lambda image: case_erase(case_id=case.pk, actor=cases.HR) and as_jpeg(image)
    )

    with pytest.raises(Upload.DoesNotExist):
        document_view(document=document, actor=cases.HR)

    assert (names_in(files), Drawing.objects.count()) == ([], 0)


def test_the_persons_copy_has_a_removed_page_and_no_version_for_each_step():
    case = cases.invited(MEI)
    document = cases.turn(drawn(case, "id_front", RED, BLUE, GREEN), cases.HIRE)
    page_remove(case_id=case.pk, actor=cases.HIRE, key="id_front", name=document.pages.last().name)

    with ZipFile(BytesIO(personal_copy(case, cases.HR))) as copy:
        scans = {name: len(pypdfium2.PdfDocument(copy.read(name))) for name in copy.namelist() if "id_front" in name}
        uploads = json.loads(copy.read("record.json"))["uploads"]

    assert list(scans.values()) == [2, 3]
    assert [scans[upload["file"]] for upload in uploads] == [2, 2, 3]
