import io
import json
from datetime import date, datetime
from itertools import groupby
from operator import itemgetter
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import Group, Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from fixtures.people import LIN, MEI, NGUYEN
from hr_portal import roles
from hr_portal.imports.models import Import
from onboarding.models import Case, EventKind, ReturnReason
from onboarding.retention.leaving import leaving_record
from onboarding.retention.schedule import erase_expired_for_a_while
from onboarding.services.agreements import agreement_reissue
from onboarding.services.documents import document_upload
from onboarding.services.drawings import stored_content
from onboarding.services.review import case_withdraw
from onboarding.taiwan.dates import TAIPEI
from tests import cases
from tests.desk.staff import Staff, text, url

pytestmark = pytest.mark.any_database


@pytest.fixture
def manager(db):
    return Staff("manager", roles.MANAGER)


def test_the_review_page_leads_here(manager):
    case = cases.invited(MEI)

    assert url("privacy_case", case) in manager.page("onboarding_case_change", case).text
    assert url("privacy_case", case) not in Staff("r", roles.REVIEWER).page("onboarding_case_change", case).text


def test_a_leaving_date_is_recorded_in_either_calendar_and_can_be_taken_back(manager):
    case = cases.approved(MEI)

    assert "erased automatically on 2032-07-01" in manager.act("privacy_leaving", case, data={"left_on": "116/6/30"})
    assert case.left_on == date(2027, 6, 30)
    assert "five years after they leave" in manager.act("privacy_leaving", case, data={"left_on": ""})
    assert [event.detail for event in case.events.filter(kind=EventKind.LEAVING_RECORDED)] == [{}, {}]


@pytest.mark.parametrize(
    ("typed", "words"),
    [("2017-06-30", "before the start date"), ("2072-06-30", "Check the year"), ("soon", "errorlist")],
)
def test_a_leaving_date_that_cannot_be_right_is_refused_and_stays_in_its_box(manager, typed, words):
    case = cases.approved(MEI)

    page = manager.post(url("privacy_leaving", case), {"left_on": typed}).text

    case.refresh_from_db()
    assert (words in page, f'value="{typed}"' in page, case.left_on) == (True, True, None)


def test_a_withdrawn_case_says_when_it_goes(manager):
    case = case_withdraw(case_id=cases.invited(MEI).pk, actor=cases.HR)

    assert "erased automatically on 2027-03-25" in manager.read("privacy_case", case)


@pytest.mark.database
def test_the_persons_copy_has_what_is_held_and_nothing_of_a_twin(manager):
    cases.filled(LIN)
    case = cases.submit(cases.write(cases.filled(LIN), {"mobile": "0912000777"}))
    flag = case.flags.get(code="duplicate_id")
    manager.act("case_resolve", case, flag, data={"resolution": "different_people", "note": "另一位在業務部"})
    cases.send_back(case, {"id_front": "照片太暗"}, id_front=ReturnReason.UNREADABLE)

    archive = ZipFile(io.BytesIO(manager.post(url("privacy_export", case)).content))

    record = json.loads(archive.read("record.json"))
    assert json.loads(archive.read("answers.json"))["id_number"] == "A100000010"
    assert sum(name.startswith("documents/") for name in archive.namelist()) == 6
    assert [change["replaced"] for change in record["earlier_answers"] if change["key"] == "mobile"] == ["0933000222"]
    assert "52,000" in record["letters"][0]["text"]
    assert [note["text"] for note in record["notes"]] == ["照片太暗"]
    assert "flag" not in json.dumps(record).lower()
    assert case.events.get(kind=EventKind.EXPORTED).actor_name == "manager"


def test_the_persons_copy_has_every_file_that_was_replaced_or_no_longer_applies(manager):
    case = cases.write(cases.filled(MEI), {"health_exam": "done"})
    for key, colour in (("photo", "red"), ("photo", "blue"), ("id_front", "red"), ("health_report", "red")):
        document_upload(case_id=case.pk, actor=cases.HIRE, key=key, content=cases.picture(colour=colour))
    cases.write(case, {"health_exam": None})

    archive = ZipFile(io.BytesIO(manager.post(url("privacy_export", case)).content))

    uploads = json.loads(archive.read("record.json"))["uploads"]
    assert sorted(upload["file"] for upload in uploads) == sorted(name for name in archive.namelist() if "/" in name)
    assert len(uploads) == case.documents.count()
    pictures = {
        key: [(each["file"].split("/")[0], Image.open(archive.open(each["file"]))) for each in group]
        for key, group in groupby(sorted(uploads, key=itemgetter("key")), itemgetter("key"))
    }
    assert [(folder, picture.getpixel((0, 0))) for folder, picture in pictures["photo"]] == [
        ("earlier", (255, 255, 255)),
        ("earlier", (254, 0, 0)),
        ("documents", (0, 0, 254)),
    ]
    assert [folder for folder, _picture in pictures["health_report"]] == ["earlier"]
    # It was blank, so any other colour is the watermark.
    assert pictures["id_front"][0][1].convert("L").getextrema()[0] < 230


def test_the_persons_copy_has_each_letter_that_they_signed(manager):
    case, signed = cases.write(cases.invited(MEI), {"privacy_ack": True}), []
    for _letter in range(2):
        cases.sign_letter(agreement_reissue(key="signed_letter", case_id=case.pk, actor=cases.HR))
        signed.append(stored_content(case.uploads.latest("pk")))

    archive = ZipFile(io.BytesIO(manager.post(url("privacy_export", case)).content))

    assert [archive.read(upload["file"]) for upload in json.loads(archive.read("record.json"))["uploads"]] == signed


def test_the_copy_needs_the_right_to_see_all_of_it(manager):
    Group.objects.get(name=roles.MANAGER).permissions.remove(Permission.objects.get(codename="view_restricted"))
    case = cases.filled(MEI)

    assert manager.post(url("privacy_export", case)).status_code == 403
    assert url("privacy_export", case) not in manager.page("privacy_case", case).text


def test_erasure_is_previewed_then_confirmed_by_name(manager):
    case = cases.filled(MEI)

    assert "Files, with their earlier versions 5" in manager.read("privacy_erase", case)
    assert "nothing was erased" in manager.act("privacy_erase", case, data={"name": LIN.name})
    assert "changed after you opened" in manager.act("privacy_erase", case, data={"name": MEI.name, "revision": 1})
    assert case.erased_at is None

    page = manager.act("privacy_erase", case, data={"name": f" {MEI.name} "})

    assert "The data is erased" in page
    assert MEI.name not in page
    assert case.events.get(kind=EventKind.ERASED).actor_name == "manager"


def test_an_employees_data_goes_only_once_hr_has_faced_the_law(manager):
    case = cases.approved(MEI)

    assert "you may refuse" in manager.act("privacy_erase", case, data={"name": MEI.name})
    assert case.erased_at is None
    manager.act("privacy_erase", case, data={"name": MEI.name, "despite_law": "on"})
    assert case.erased_at


def test_a_report_that_outlasts_its_case_can_be_downloaded_and_erased(db, clock):
    case = cases.write(cases.filled(MEI), {"health_exam": "done"})
    report = document_upload(case_id=case.pk, actor=cases.HIRE, key="health_report", content=cases.picture())
    leaving_record(case_id=cases.approve(cases.submit(case)).pk, actor=cases.HR, left_on=date(2027, 6, 30))
    clock.move_to(datetime(2033, 1, 1, tzinfo=TAIPEI).timestamp())
    erase_expired_for_a_while()
    manager = Staff("manager", roles.MANAGER)

    assert "until 2033-12-26" in manager.read("privacy_case", case)
    assert manager.page("case_download", case, report)["Content-Type"] == "image/jpeg"
    assert case.events.filter(kind=EventKind.DOCUMENT_VIEWED).exists()
    manager.act("privacy_erase", case, data={"name": MEI.name, "despite_law": "on"})
    assert not case.documents.exists()


@pytest.mark.parametrize("other", [LIN.but(LIN.email, id_number=MEI.answers["id_number"]), MEI])
def test_hr_is_told_of_the_persons_other_case_before_and_after(manager, other):
    earlier = cases.invited(other) if other is MEI else cases.filled(other)
    case_withdraw(case_id=earlier.pk, actor=cases.HR)
    unrelated, case = cases.invited(NGUYEN), cases.filled(MEI)

    for name in ("privacy_case", "privacy_erase"):
        page = manager.page(name, case).text
        assert (url("privacy_case", earlier) in page, url("privacy_case", unrelated) in page) == (True, False)
    assert f"were not erased: #{earlier.pk}" in manager.act("privacy_erase", case, data={"name": MEI.name})
    assert "same ID number" not in manager.read("privacy_erase", earlier)


@pytest.mark.database
def test_an_erased_person_is_taken_out_of_a_list_that_waits_to_be_confirmed(manager):
    case = cases.invited(MEI)
    rows = [
        "name,email,start_date",
        f"Mei Wang,{MEI.email.upper()},2027-03-01",
        f"{MEI.name},mistyped@example.com,{case.start_date}",
        f"{MEI.name},namesake@example.com,2027-03-01",
    ]
    everybody, only_her = (
        manager.post(url("import_upload"), {"file": SimpleUploadedFile("list.csv", "\n".join(lines).encode())}).url
        for lines in (rows, rows[:2])
    )

    manager.act("privacy_erase", case, data={"name": MEI.name})

    preview = text(manager.get(everybody))
    assert "To invite: 1. To skip: 0." in preview
    assert "erased since the upload: row 2, 3" in preview
    for page in (preview, text(manager.get(only_her))):
        assert [trace for trace in ("mei wang", MEI.email, "mistyped") if trace in page.lower()] == []
    assert "Import finished" in text(manager.post(url("import_confirm", Import.objects.get()), follow=True))
    assert Case.objects.get(erased_at=None).email == "namesake@example.com"
