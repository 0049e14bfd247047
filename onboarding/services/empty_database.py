"""Gives an empty database its tables, at a first start or in a restore."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from django.apps.registry import Apps
from django.db import connection, transaction
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.operations.fields import FieldOperation
from django.db.migrations.operations.models import ModelOperation

from onboarding.generation.operations import ConvertAnswers
from onboarding.schema.form_app import FORM_LABEL

GENERATED = (ModelOperation, FieldOperation, ConvertAnswers)


def is_empty() -> bool:
    return not connection.introspection.table_names()


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """Both databases can roll back the making of tables, but SQLite only while it is not checking foreign keys."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def migrate(to: list[tuple[str, str]] | None = None) -> Apps:
    """Leaves the database as these migrations (by default, all) would, and gives its models."""
    executor = MigrationExecutor(connection)
    targets = executor.loader.graph.leaf_nodes() if to is None else to
    plan = [migration for migration, _backwards in executor.migration_plan(targets)]
    apps = executor.loader.project_state(targets).apps
    with all_or_nothing():
        if any(map(_is_written_by_hand, plan)):
            executor.migrate(targets)
        else:
            _skip_to_the_end(executor, plan, apps)
    return apps


def _is_written_by_hand(migration: Migration) -> bool:
    """Only running it can tell what it makes."""
    return migration.app_label == FORM_LABEL and not all(isinstance(one, GENERATED) for one in migration.operations)


def _skip_to_the_end(executor: MigrationExecutor, plan: list[Migration], apps: Apps) -> None:
    """Running them would take ten times as long, as Django builds all the related models again at each step."""
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            if model._meta.app_label in executor.loader.migrated_apps and model._meta.can_migrate(connection):
                editor.create_model(model)
    for migration in plan:
        executor.record_migration(migration)  # type: ignore[arg-type, call-arg]
        # The only one that adds rows to an empty database.
        if str(migration) == "onboarding.0012_first_employer":
            import_module(migration.__module__).add_first(apps, editor)
    executor.check_replacements()
