"""Gives an empty database its tables in one step. Running every migration on it would take ten times as long."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.apps.registry import Apps
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor


def is_empty() -> bool:
    return not connection.introspection.table_names()


@contextmanager
def tables_made(migrations: list[tuple[str, str]] | None = None) -> Iterator[Apps]:
    """The tables as these migrations (by default, all) leave them, without rows. An error in the block undoes them."""
    executor = MigrationExecutor(connection)
    targets = executor.loader.graph.leaf_nodes() if migrations is None else migrations
    apps = executor.loader.project_state(targets).apps
    # Both databases can roll back the making of tables, but SQLite only while it is not checking foreign keys.
    with connection.constraint_checks_disabled(), transaction.atomic():
        with connection.schema_editor() as editor:
            for model in apps.get_models():
                if model._meta.can_migrate(connection):
                    editor.create_model(model)
        for migration, _backwards in executor.migration_plan(targets):
            executor.record_migration(migration)
        executor.check_replacements()
        yield apps
