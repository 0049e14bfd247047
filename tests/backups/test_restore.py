import io
import json
import shutil
import sqlite3
import sys
import tarfile
from contextlib import closing

import pytest
from django.db.migrations.loader import MigrationLoader

from onboarding.backups.archive import Reader, newest_migrations
from onboarding.services.errors import Refused
from tests.backups.installations import export, sealed_files, with_keys_of
from tests.server import ROOT, Server

pytestmark = pytest.mark.real_clock

AT_THE_FOURTH_FILE = f"""
import signal, sys
sys.path.insert(0, {str(ROOT)!r})
from config.cli import main
from onboarding.files.disk import DurableStorage
real, room = DurableStorage.save, [True] * 3
def save(*arguments):
    if not room:
        %s
    return room.pop() and real(*arguments)
DurableStorage.save = save
main()
"""
WITH_A_FULL_DISK = AT_THE_FOURTH_FILE % "raise OSError(28, 'No space left on device')"


def tables(server):
    with closing(sqlite3.connect(server.data_dir / "baodao.sqlite3")) as database:
        names = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        # By name, since a column that a migration added is last in one database and not in the other.
        database.row_factory = lambda cursor, row: sorted(zip(cursor.description, row, strict=True))
        return {name: sorted(database.execute(f'SELECT * FROM "{name}"'), key=repr) for name in names}


def repacked(source, target, change):
    """`change` gets each member's name and content, and gives its new content, or None to leave it out."""
    with tarfile.open(source) as old, tarfile.open(target, "w") as new:
        for member in old:
            if (content := change(member.name, old.extractfile(member).read())) is not None:
                member.size = len(content)
                new.addfile(member, io.BytesIO(content))
    return target


@pytest.fixture
def keys(original, settings):
    settings.BAODAO_KEYS = (original.data_dir / "keys" / "data_keys").read_text().split()


def test_a_restore_that_fails_leaves_nothing_and_the_next_changes_no_row_and_no_file(original, installation, tmp_path):
    # As a running server would have. A restore publishes what still waits, so as to hold its webhooks.
    installation.python("from onboarding.integrations.feed import updates_publish; updates_publish()")
    before = tables(installation)
    installation.command("backup", tmp_path / "backup.tar")
    shutil.rmtree(installation.data_dir)
    restored = with_keys_of(original.data_dir, installation.folder)
    failing = Server(restored.folder, program=(sys.executable, "-c", WITH_A_FULL_DISK))
    assert "No space left" in failing.command("restore", tmp_path / "backup.tar", check=False).stderr
    assert (tables(restored), sealed_files(restored)) == ({}, {})

    printed = restored.command("restore", tmp_path / "backup.tar").stdout

    after = tables(restored)
    assert "0 missing, 0 damaged, 0 orphaned" in printed
    changed = {name for name in before if before[name] != after[name]}
    assert changed - {"django_migrations", "sqlite_sequence"} == {"mail_outbox"}
    assert sealed_files(restored) == sealed_files(original) != {}
    assert export(restored) == original.export


def test_after_a_killed_restore_nothing_starts_empty_and_it_can_be_run_again(original, tmp_path):
    server = with_keys_of(original.data_dir, tmp_path)
    killed = Server(tmp_path, program=(sys.executable, "-c", AT_THE_FOURTH_FILE % "signal.raise_signal(9)"))
    assert killed.command("restore", original.backup, check=False).returncode == -9

    for command in (["serve", "--only", "web"], ["migrate"]):
        assert "A restore was cut short" in server.command(*command, check=False).stderr
    assert "files/ first" in server.command("restore", original.backup, check=False).stderr
    shutil.rmtree(server.data_dir / "files")
    server.command("restore", original.backup)

    assert export(server) == original.export
    assert (server.data_dir / "baodao.sqlite3").stat().st_mode & 0o077 == 0


def test_a_backup_of_an_earlier_version_is_restored_and_upgraded(original, installation, tmp_path):
    installation.command("migrate", "django_q", "0013")
    installation.command("backup", tmp_path / "backup.tar")
    restored = with_keys_of(original.data_dir, tmp_path / "later")

    restored.command("restore", tmp_path / "backup.tar")

    assert len(tables(restored)["django_migrations"]) > len(tables(installation)["django_migrations"])
    assert len(tables(restored)["django_q_schedule"][0]) > len(tables(installation)["django_q_schedule"][0])
    assert export(restored) == original.export


def test_it_never_goes_over_a_database_or_files(original, installation):
    before = tables(installation)

    assert "has tables already" in installation.command("restore", original.backup, check=False).stderr
    assert tables(installation) == before
    for path in installation.data_dir.glob("baodao.sqlite3*"):
        path.unlink()
    assert "has files already" in installation.command("restore", original.backup, check=False).stderr
    assert sealed_files(installation) == sealed_files(original)


@pytest.mark.parametrize("victim", ["files/", "rows/onboarding.Event", "end"])
@pytest.mark.parametrize("harm", [lambda content: None, lambda content: content[:-1] + bytes([content[-1] ^ 1])])
def test_a_lost_or_altered_part_is_noticed_before_anything_is_written(original, keys, tmp_path, victim, harm):
    path = repacked(
        original.backup, tmp_path / "b.tar", lambda name, content: harm(content) if name.startswith(victim) else content
    )

    with pytest.raises(Refused, match="incomplete or was altered"):
        Reader(path)


@pytest.mark.parametrize("kept", [0.3, 0.6, 0.8])
def test_a_backup_that_was_cut_short_is_refused(original, keys, tmp_path, kept):
    content = original.backup.read_bytes()
    (tmp_path / "b.tar").write_bytes(content[: int(len(content) * kept)])

    with pytest.raises(Refused, match="incomplete or was altered"):
        Reader(tmp_path / "b.tar")


@pytest.mark.parametrize("content", [b"", b"name,email\n" * 200])
def test_another_kind_of_file_is_refused(tmp_path, content):
    (tmp_path / "b.tar").write_bytes(content)

    with pytest.raises(Refused, match="is not a backup"):
        Reader(tmp_path / "b.tar")


def test_it_names_the_key_that_it_lacks(original):
    with pytest.raises(Refused, match=r"needs the key [0-9a-f]{8}\."):
        Reader(original.backup)


def test_a_later_format_is_refused(original, keys, tmp_path):
    def later(name, content):
        return json.dumps({"format": 2}).encode() if name == "baodao.json" else content

    with pytest.raises(Refused, match="later version"):
        Reader(repacked(original.backup, tmp_path / "b.tar", later))


def test_a_migration_that_this_version_lacks_is_named():
    with pytest.raises(Refused, match=r"onboarding\.9999_later"):
        newest_migrations(MigrationLoader(None), [("onboarding", "0001_initial"), ("onboarding", "9999_later")])
