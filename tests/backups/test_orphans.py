"""The worker's sweep of files that no row points to."""

import os
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.utils import timezone
from django_q.models import Schedule

from fixtures.people import MEI
from onboarding.files import vault
from onboarding.lib import jobs
from onboarding.retention import orphans
from onboarding.retention.orphans import MOST_FROM_CRASHES, orphans_sweep
from onboarding.services.documents import document_attach, document_staged, document_upload
from onboarding.services.drawings import stored_content
from tests import cases

pytestmark = pytest.mark.django_db

HOUR = timedelta(hours=1)


@pytest.fixture
def leave(files):
    """Stores a file with no row, or gives one its age. File times do not follow the test's clock."""

    def left(name=None, age=2 * HOUR):
        path = files / (name or vault.store(b"a scan"))
        os.utime(path, (0, (timezone.now() - age).timestamp()))
        return path

    return left


def upload(count):
    case = cases.write(cases.invited(MEI), {"privacy_ack": True})
    contents = [cases.picture((80, 60 + number)) for number in range(count)]
    return [document_upload(case_id=case.pk, actor=cases.HIRE, key="photo", content=each) for each in contents]


def test_the_worker_deletes_what_a_crash_left_and_nothing_else(files, leave):
    kept = [leave(document.upload.storage_name) for document in upload(3)]
    whole, cut_short = leave(), leave()
    cut_short.write_bytes(b"")
    draft = kept[0].with_suffix(".x8k2_q.partial")
    strangers = [files / "backup.tar", kept[0].with_name("notes.txt")]
    for path in (cut_short, draft, *strangers):
        path.touch()
        leave(path)
    jobs.install_schedules()

    orphans_sweep()

    assert Schedule.objects.get(func__endswith="orphans_sweep").minutes == 60
    assert not whole.exists()
    assert {path for path in files.rglob("*") if path.is_file()} == {*kept, *strangers}


def test_an_upload_under_way_keeps_its_file(leave):
    [earlier] = upload(1)

    with document_staged(case_id=earlier.case_id, actor=cases.HIRE, key="photo", content=cases.picture()) as staged:
        leave(staged.storage_name, timedelta(minutes=5))
        orphans_sweep()
        document = document_attach(case_id=earlier.case_id, actor=cases.HIRE, staged=staged)

    assert stored_content(document.upload) == cases.picture()


def test_an_empty_database_deletes_nothing_even_once_it_has_more_files_of_its_own(leave, caplog):
    others = [leave(), leave()]

    orphans_sweep()
    upload(3)
    orphans_sweep()

    assert all(path.exists() for path in others)
    assert "this database does not know" in caplog.text


def test_more_orphans_than_crashes_leave_are_kept_until_the_operator_deletes_them(leave, command):
    upload(MOST_FROM_CRASHES + 2)
    others = [leave() for _ in range(MOST_FROM_CRASHES + 1)]

    orphans_sweep()
    assert all(path.exists() for path in others)

    command("verify", "--delete-orphans")
    later = leave()
    orphans_sweep()
    assert not any(path.exists() for path in [*others, later])


def test_yesterdays_copy_of_the_database_deletes_none_of_todays_files(leave, clock):
    upload(3)
    orphans_sweep()
    clock.shift(24 * HOUR)
    todays = leave()

    for _run in range(2):
        orphans_sweep()
        clock.shift(HOUR)

    assert todays.exists()


def test_a_crash_in_the_very_first_upload_is_cleared_up_after_a_weekend_of_being_down(leave, clock):
    cases.invited(MEI)
    orphans_sweep()
    clock.shift(HOUR / 2)
    left = leave(age=timedelta())
    clock.shift(60 * HOUR)

    orphans_sweep()

    assert not left.exists()


def test_a_file_under_another_installations_key_is_kept(leave):
    upload(1)
    theirs = leave()
    theirs.write_bytes(b"\x01KEY2" + theirs.read_bytes()[5:])
    leave(theirs)

    orphans_sweep()

    assert theirs.exists()


@pytest.mark.any_database
@pytest.mark.real_clock
def test_a_bucket_is_swept_too(s3, settings, monkeypatch):
    bucket = s3.empty_bucket()
    names = {
        "bucket_name": "BUCKET",
        "endpoint_url": "URL",
        "region_name": "REGION",
        "access_key": "ACCESS_KEY",
        "secret_key": "SECRET_KEY",
    }
    options = {option: bucket[f"BAODAO_S3_{name}"] for option, name in names.items()}
    settings.STORAGES = settings.STORAGES | {"default": {"BACKEND": "config.bucket.BucketStorage", "OPTIONS": options}}
    [document], left = upload(1), vault.store(b"a scan")

    orphans_sweep()
    assert default_storage.exists(left)

    # The bucket refuses a client whose clock is wrong.
    monkeypatch.setattr(orphans, "SURELY_ABANDONED", -HOUR)
    orphans_sweep()
    assert (default_storage.exists(left), default_storage.exists(document.upload.storage_name)) == (False, True)
