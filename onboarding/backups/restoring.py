"""Restores a backup into an empty database and an empty storage, of any kind. It is all or nothing."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from onboarding.backups import archive, recovering
from onboarding.backups.recovery_keys import recovery_key_confirm
from onboarding.crypto.fields import EncryptedField
from onboarding.files.vault import names_by_folder
from onboarding.models import Event, EventKind
from onboarding.models.actors import SYSTEM
from onboarding.models.tables import Table, file_tables, tables
from onboarding.services import empty_database
from onboarding.services.errors import Refused
from onboarding.services.installation import installation_prepare


@dataclass(frozen=True)
class Restored:
    path: Path
    made_at: str
    # The cases that were erased again, in whole or in part. None if no ledger was found.
    erased: list[int] | None


def backup_restore(path: Path, recovery_key: str = "") -> Restored:
    if not empty_database.is_empty():
        raise Refused("This database has tables already. Restore into a new data folder, or a new database.")
    if any(names_by_folder()):
        raise Refused(
            "This storage has files already. Restore into a new data folder, or an empty bucket. "
            "If they are from a restore that was cut short, empty the bucket or the data folder's files/ first."
        )
    path = recovering.backup_find(path, recovery_key)
    if recovery_key:
        recovering.keys_recover(path, recovery_key)
    ledger = recovering.ledger_for(path)
    backup = archive.Reader(path)
    newest = archive.newest_migrations(MigrationLoader(None), [(app, name) for app, name in backup.heading.migrations])
    try:
        with (
            recovering.unfinished(ledger or set()),
            _files_undone_on_error() as stored,
            empty_database.all_or_nothing(),
        ):
            apps = empty_database.migrate(newest)
            _load_rows(backup, apps)
            _load_files(backup, file_tables(apps), stored)
    except (DataError, IntegrityError) as error:
        # The database's own words may quote a value.
        raise Refused(f"The database refused a row ({type(error).__name__}), so nothing was restored.") from None
    # From here on it is an upgrade like any other.
    loaded_at = timezone.now()
    installation_prepare()
    if recovery_key:
        # It is refused if it was replaced since the backup.
        with suppress(Refused):
            recovery_key_confirm(actor=SYSTEM, typed=recovery_key)
    erasures = Event.objects.filter(kind__in=[EventKind.ERASED, EventKind.SCANS_ERASED], created_at__gte=loaded_at)
    erased = sorted(set(erasures.values_list("case", flat=True)))
    return Restored(path, backup.heading.made_at, None if ledger is None else erased)


@contextmanager
def _files_undone_on_error() -> Iterator[list[str]]:
    stored: list[str] = []
    try:
        yield stored
    except BaseException:
        # The database decides: after an error during commit, the rows may exist all the same.
        if empty_database.is_empty():
            for name in stored:
                default_storage.delete(name)
        raise


def _load_rows(backup: archive.Reader, apps: Apps) -> None:
    # On PostgreSQL a foreign key that has just been added is checked at once, until this defers them all again.
    connection.check_constraints()
    with connection.cursor() as cursor:
        # Whatever a migration put there is in the backup too.
        for model in tables(apps):
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
        for label, columns, rows in backup.rows():
            _insert(apps.get_model(label), columns, rows)
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), tables(apps)):
            cursor.execute(statement)


def _insert(model: Table, columns: list[str], rows: list[list[Any]]) -> None:
    """Not through the model, which would encrypt again and stamp today's time."""
    by_name = {field.attname: field for field in model._meta.local_concrete_fields}
    fields, quote = [by_name[column] for column in columns], connection.ops.quote_name
    names, marks = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({marks})",
            [[_for_database(field, value) for field, value in zip(fields, row, strict=True)] for row in rows],
        )


def _for_database(field: Any, value: Any) -> Any:
    if value is None:
        return None
    value = field.to_python(value)
    return bytes(value) if isinstance(field, EncryptedField) else field.get_db_prep_save(value, connection)


def _load_files(backup: archive.Reader, claimants: list[Table], stored: list[str]) -> None:
    for name, sealed in backup.files():
        # The others were erased while the backup was being made.
        if any(model._base_manager.filter(storage_name=name).exists() for model in claimants):
            stored.append(name)
            default_storage.save(name, ContentFile(sealed))
