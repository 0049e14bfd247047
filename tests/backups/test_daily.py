"""The automatic backup, and what HR sees of it."""

import fcntl
import os
import shutil
from datetime import timedelta

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from hr_portal import roles, status
from onboarding.backups import archive, daily, folder, recovering
from onboarding.backups.models import Series
from onboarding.backups.recovery_keys import recovery_key_show
from onboarding.lib.jobs import install_schedules
from onboarding.models import Installation
from onboarding.services.errors import Refused
from tests import cases
from tests.desk.staff import Staff, url

# A backup begins a transaction of its own.
pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.any_database]


@pytest.fixture
def kept(settings):
    """Runs what `serve` would, and gives the backups' days and times."""

    def run():
        if daily.is_due():
            daily.backup_if_due()
        return [path.name[11:18] for path in sorted(settings.BAODAO_BACKUP_DIR.glob("*/baodao-*"))]

    return run


@pytest.fixture
def hr():
    return Staff("amy", roles.MANAGER)


def test_one_is_made_each_night_and_expires(kept, clock, settings, hr):
    assert kept() == kept() == ["1225-10"]
    assert "made at 2026-12-25 10:00" in hr.read("status")
    clock.shift(timedelta(hours=17))
    assert kept() == ["1225-10"]
    clock.shift(timedelta(hours=1))
    assert kept() == ["1225-10", "1226-04"]
    [place] = {path.parent for path in settings.BAODAO_BACKUP_DIR.glob("*/*.tar")}
    (theirs := place / "baodao-before-the-audit.tar").touch()
    clock.shift(timedelta(days=13, hours=12))
    assert kept()[:-1] == ["1226-04", "0108-16"]
    assert theirs.exists()


@pytest.mark.database
def test_a_full_disk_is_told_and_costs_not_the_last_good_one(kept, clock, hr, monkeypatch):
    kept()
    clock.shift(timedelta(days=30))
    hr.force_login(hr.user)
    with monkeypatch.context() as patched:
        patched.setattr(daily, "RESERVE_BYTES", 2**60)
        # It looked roomy at the start.
        patched.setattr(folder, "free_bytes", lambda path: 2**61)
        assert kept() == ["1225-10"]
    assert "its disk is full" in hr.read("index")
    assert kept() == ["1225-10"]

    hr.tab("status").send(url("back_up"))
    assert kept() == ["0124-10"]
    assert "backup failed" not in hr.read("index")


def test_a_folder_that_cannot_be_written_is_told_and_tried_again(kept, clock, settings, hr):
    shutil.rmtree(settings.BAODAO_BACKUP_DIR)
    settings.BAODAO_BACKUP_DIR.touch()
    assert kept() == []
    assert "cannot be written to" in hr.read("index")
    settings.BAODAO_BACKUP_DIR.unlink()
    clock.shift(timedelta(minutes=61))
    assert kept() == ["1225-11"]


@pytest.mark.database
def test_a_backup_that_does_not_read_back_is_not_kept(kept, monkeypatch):
    def fail(descriptor):
        if os.fstat(descriptor).st_size > 10_000:
            os.pwrite(descriptor, b"x", 600)

    monkeypatch.setattr(os, "fsync", fail)
    assert kept() == []
    assert Series.objects.get().problem == "other"


@pytest.mark.database
def test_damaged_data_is_backed_up_and_does_not_displace_the_last_whole_backup(kept, clock, files, hr):
    cases.submitted()
    kept()
    next(files.glob("*/*")).write_bytes(b"scrambled")
    for _ in range(2):
        clock.shift(timedelta(days=20))
        listed = kept()
    hr.force_login(hr.user)
    assert listed == ["1225-10", "0203-10"]
    assert "missing or damaged data" in hr.read("index")


@pytest.fixture
def upgrades(monkeypatch):
    """A migration is waiting. Gives a list that grows each time that it is run."""
    Installation.objects.create(is_demo=False, key_check="baodao")
    runs, plan = [], [(Migration("9999_next", "onboarding"), False)]

    def migrate(executor, *_targets, state, **_options):
        runs.append(plan)
        return state

    monkeypatch.setattr(MigrationExecutor, "migration_plan", lambda _self, _targets, clean_start=False: plan)
    monkeypatch.setattr(MigrationExecutor, "migrate", migrate)
    return runs


@pytest.mark.database
def test_nothing_is_migrated_without_a_backup(upgrades, settings, monkeypatch):
    monkeypatch.setattr(daily, "RESERVE_BYTES", 2**60)
    with pytest.raises(ImproperlyConfigured, match="was not upgraded"):
        call_command("migrate", verbosity=0)
    assert (upgrades, list(settings.BAODAO_BACKUP_DIR.iterdir())) == ([], [])

    settings.BAODAO_BACKUP_DAYS = 0
    call_command("migrate", verbosity=0)
    assert len(upgrades) == 1


@pytest.mark.skipif(connection.vendor != "sqlite", reason="On PostgreSQL the lock is not a file.")
def test_no_other_process_can_begin_to_migrate_while_a_command_backs_up(upgrades, settings, monkeypatch, tmp_path):
    def another_starts(_migrations):
        with (settings.BAODAO_DATA_DIR / "start.lock").open("w") as lock, pytest.raises(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)

    monkeypatch.setattr(daily, "backup_before_upgrade", another_starts)
    call_command("export_hires", "--format", "csv", "--output", tmp_path / "hires.csv")
    assert len(upgrades) == 1


def test_the_backup_before_an_upgrade_is_of_the_last_attempt_and_joins_the_others(upgrades, kept, clock):
    kept()
    for _attempt in range(2):
        clock.shift(timedelta(hours=1))
        call_command("migrate", verbosity=0)
    clock.shift(timedelta(hours=1))
    assert kept() == ["1225-10", "1225-12", "1225-13"]


@pytest.mark.database
def test_a_new_installation_neither_expires_nor_hides_a_lost_ones_backups(kept, clock, settings):
    key = recovery_key_show(actor=cases.HR)
    kept()
    for model in ("series", "recoverykey"):
        Series._meta.apps.get_model("backups", model).objects.all().delete()
    clock.shift(timedelta(days=30))
    assert sorted(kept()) == ["0124-10", "1225-10"]
    assert "20261225" in recovering.backup_find(settings.BAODAO_BACKUP_DIR, key).name


def test_the_recovery_key_is_asked_for_until_saved_and_can_be_replaced(kept, clock, settings, hr):
    def opens(key):
        clock.shift(timedelta(seconds=1))
        kept()
        return bool(archive.keys_within(folder.newest_of_each(settings.BAODAO_BACKUP_DIR)[0], key))

    root = Staff("root", is_superuser=True)
    assert "Ask your administrator to sign in and save it" in hr.read("index")
    first = root.post(url("recovery_key")).context["shown"]
    assert root.post(url("recovery_key")).context["shown"] == first
    assert "not the recovery key" in root.tab("recovery_key").send(typed=first[:-1]).text
    assert "has not been saved" in root.read("index")
    assert "has not been saved" not in root.tab("recovery_key").send(typed=f" {first.lower()} ").text
    assert first not in root.post(url("recovery_key")).text

    assert opens(first)
    second = root.post(url("recovery_key"), {"replace": ""}).context["shown"]
    assert (opens(first), opens(second)) == (True, True)
    root.tab("recovery_key").send(typed=second)
    daily.backup_request(actor=cases.HR)
    assert (opens(first), opens(second)) == (False, True)
    with pytest.raises(Refused, match="name an earlier backup"):
        recovering.backup_find(settings.BAODAO_BACKUP_DIR, first)


def test_no_backup_holds_the_recovery_key(kept, settings):
    kept()
    [path] = folder.newest_of_each(settings.BAODAO_BACKUP_DIR)
    held = {table for table, _columns, _rows in archive.Reader(path).rows()}
    assert {table for table in held if table.startswith("backups.")} == {"backups.RecoveryKey", "backups.Series"}


@pytest.mark.database
def test_a_silent_worker_an_old_backup_and_a_full_disk_show_on_the_home_page(hr, clock, monkeypatch):
    install_schedules()
    Series.objects.create(made_at=timezone.now() - timedelta(hours=30, minutes=-1))
    troubles = ["worker has stopped", "No backup has been made for", "disk is nearly full"]
    assert not any(trouble in hr.read("index") for trouble in troubles)
    clock.shift(timedelta(minutes=6))
    monkeypatch.setattr(status, "LITTLE_ROOM", 2**60)
    assert all(trouble in hr.read("index") for trouble in troubles)
    assert "worker has stopped" not in Staff("ben", roles.VIEWER).read("index")


@pytest.mark.database
def test_the_demo_has_no_backups():
    Installation.objects.create(is_demo=True, key_check="baodao")
    assert not daily.are_automatic()
    assert "recovery key" not in Staff("root", is_superuser=True).read("index")
