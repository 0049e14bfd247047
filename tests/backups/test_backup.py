import tarfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from fixtures.people import LIN, MEI
from onboarding.backups import archive, making
from onboarding.models import Document
from onboarding.retention.erasure import case_erase
from tests import cases
from tests.server import Server

pytestmark = pytest.mark.django_db(transaction=True)


def meanwhile(work):
    """On another connection, as the running service would."""

    def run():
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        return pool.submit(run).result()


def before_first_call(monkeypatch, name, work):
    real, pending = getattr(making, name), [work]

    def interrupted(*arguments):
        while pending:
            meanwhile(pending.pop())
        return real(*arguments)

    monkeypatch.setattr(making, name, interrupted)


def column(path, table, name):
    parts = (part for part in archive.Reader(path).rows() if part[0] == table)
    return [row[columns.index(name)] for _table, columns, rows in parts for row in rows]


def test_a_backup_is_private_and_shows_no_key_or_person(command, tmp_path, settings):
    cases.filled(MEI)

    printed = command("backup", tmp_path / "backup.tar")

    content = (tmp_path / "backup.tar").read_bytes()
    assert "5 files" in printed
    assert (tmp_path / "backup.tar").stat().st_mode & 0o777 == 0o600
    for secret in (*settings.BAODAO_KEYS, settings.SECRET_KEY, MEI.email, "F200000026", "IHDR"):
        assert secret.encode() not in content
    assert column(tmp_path / "backup.tar", "onboarding.Case", "email") == [MEI.email]


def test_its_rows_are_of_one_moment_while_writers_carry_on(command, tmp_path, monkeypatch):
    first = cases.filled(MEI)
    before_first_call(monkeypatch, "_copy_rows", lambda: cases.filled(LIN))

    command("backup", tmp_path / "backup.tar")

    assert Document.objects.exclude(case=first).exists()
    assert column(tmp_path / "backup.tar", "onboarding.Case", "id") == [first.pk]
    assert set(column(tmp_path / "backup.tar", "onboarding.Document", "case_id")) == {first.pk}


def test_files_that_come_and_go_while_it_copies_leave_no_row_without_its_file(command, tmp_path, monkeypatch):
    first = cases.filled(MEI)
    before_first_call(
        monkeypatch, "read_sealed", lambda: (case_erase(case_id=first.pk, actor=cases.HR), cases.filled(LIN))
    )

    command("backup", tmp_path / "backup.tar")

    names = column(tmp_path / "backup.tar", "onboarding.Upload", "storage_name")
    assert len(names) == 6
    assert {name for name, _sealed in archive.Reader(tmp_path / "backup.tar").files()} == set(names)


def test_a_missing_file_is_an_error_yet_the_rest_is_saved(command, tmp_path, files):
    (files / cases.filled(MEI).uploads.first().storage_name).unlink()

    with pytest.raises(CommandError, match="lacks 1 files"):
        command("backup", tmp_path / "backup.tar")

    assert len(list(archive.Reader(tmp_path / "backup.tar").files())) == 4


def test_a_failure_leaves_nothing_that_looks_like_a_backup(command, tmp_path, monkeypatch):
    def disk_full(*_arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(tarfile.TarFile, "addfile", disk_full)

    with pytest.raises(CommandError, match="No space left"):
        command("backup", tmp_path / "backup.tar")

    assert not list(tmp_path.glob("backup*"))


def test_it_overwrites_nothing_and_needs_a_folder(command, tmp_path):
    (tmp_path / "backup.tar").write_text("yesterday's")

    with pytest.raises(CommandError, match="exists already"):
        command("backup", tmp_path / "backup.tar")
    with pytest.raises(CommandError, match="no folder"):
        command("backup", tmp_path / "nowhere" / "backup.tar")

    assert (tmp_path / "backup.tar").read_text() == "yesterday's"


def test_it_refuses_keys_that_are_not_the_datas(command, tmp_path, settings):
    command("verify")
    settings.BAODAO_KEYS = ["another key for tests, just as long as needed"]

    with pytest.raises(CommandError, match="not configured"):
        call_command("backup", tmp_path / "backup.tar")


@pytest.mark.real_clock
def test_a_mistyped_data_folder_gives_no_backup_of_nothing(tmp_path):
    done = Server(tmp_path).command("backup", tmp_path / "backup.tar", check=False)

    assert done.returncode == 1
    assert "There is no data here" in done.stderr
