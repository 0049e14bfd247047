"""Getting a database ready to serve, and keeping demo data and real data apart."""

from contextlib import nullcontext

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from onboarding.crypto.cipher import DecryptionError
from onboarding.crypto.keyfiles import read_or_create
from onboarding.crypto.keys import key_file
from onboarding.lib import jobs
from onboarding.lib.fonts import font_set
from onboarding.lib.transactions import one_at_a_time, serialise, write_transaction
from onboarding.models import Installation
from onboarding.selectors.employers import first_employer
from onboarding.selectors.forms import default_form, form_app_version
from onboarding.services import empty_database
from onboarding.services.form_changes import form_change_apply
from onboarding.services.notices import notice_keep
from onboarding.services.signals import installation_beginning, installation_prepared


def installation_prepare(*, demo: bool | None = None) -> Installation:
    """Migrate, make the first keys, and apply a changed form. With `demo` None, either kind of database will do."""
    if settings.BAODAO_PDF_FONTS:
        font_set()  # A bad one should stop the start, not somebody's first write.
    # With nothing to apply, migrate still takes a third of a command's time. A server runs it for its closing steps.
    migrates = not existing_installation() or demo is not None or awaits_migration()
    # Or the second would back up half-migrated data over the first one's backup.
    with one_at_a_time() if migrates else nullcontext():
        return _prepare(demo, migrates)


def _prepare(demo: bool | None, migrates: bool) -> Installation:
    existing = existing_installation()
    if existing and demo and not existing.is_demo:
        raise ImproperlyConfigured("This database holds real data. Give the demo a BAODAO_DATA_DIR of its own.")
    if existing and demo is False and existing.is_demo:
        raise ImproperlyConfigured("This database holds the demo. Give real data a BAODAO_DATA_DIR of its own.")
    if is_empty := not existing and empty_database.is_empty():
        installation_beginning.send(Installation)
    if not existing and not settings.BAODAO_KEYS:
        read_or_create(key_file())
    if is_empty:
        empty_database.migrate()
    if migrates:
        call_command("migrate", verbosity=0, interactive=False)
    with write_transaction():
        serialise("installation")
        first = {"is_demo": bool(demo), "key_check": "baodao", "schema_version": form_app_version()}
        installation, _created = Installation.objects.get_or_create(pk=1, defaults=first)
        jobs.install_schedules()
    if installation.schema_version != form_app_version():
        form_change_apply()
        Installation.objects.update(schema_version=form_app_version())
    with write_transaction():
        # Cases from the first release have a version and no text, which can be told only until it changes.
        notice_keep(default_form(), first_employer())
    installation_prepared.send(Installation)
    return installation


def awaits_migration() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def existing_installation() -> Installation | None:
    """Read before migrating, so that a refusal leaves the database as it was."""
    try:
        if Installation._meta.db_table not in connection.introspection.table_names():
            return None
        return Installation.objects.only("is_demo", "key_check").first()
    except OperationalError as error:
        raise ImproperlyConfigured(f"The database cannot be opened: {' '.join(str(error).split())}") from None
    except DecryptionError as error:
        raise ImproperlyConfigured(f"The data keys do not match this database. {error}") from None
