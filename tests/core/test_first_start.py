"""A first start and a restore make their tables in one step. The result must be what the migrations would leave."""

import pytest
from django.db import connection, models

from onboarding.models.tables import tables
from onboarding.services.installation import installation_prepare
from tests.server import Server

pytestmark = [pytest.mark.real_clock, pytest.mark.database]

DEFINITIONS = {
    "sqlite": "SELECT tbl_name, sql FROM sqlite_master WHERE type IN ('index', 'trigger', 'view')",
    "postgresql": """
        SELECT tablename, indexdef FROM pg_indexes WHERE schemaname = 'public'
        UNION ALL SELECT conrelid::regclass::text, pg_get_constraintdef(oid) FROM pg_constraint WHERE contype != 'n'
        UNION ALL SELECT tgrelid::regclass::text, pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal
    """,
}


def prepared():
    """Without what only history decides: the order of columns, the names that Django gives to indexes, and times."""
    installation_prepare(demo=False)
    found, introspection = {}, connection.introspection
    with connection.cursor() as cursor:
        for table in introspection.table_names(include_views=True):
            rules = [rule | {"definition": ""} for rule in introspection.get_constraints(cursor, table).values()]
            found[table] = [*introspection.get_table_description(cursor, table), *rules]
        cursor.execute(DEFINITIONS[connection.vendor])
        for table, definition in cursor.fetchall():
            if table in found and definition:
                found[table].append(definition.rpartition(" ON ")[2])
        cursor.execute("SELECT app, name FROM django_migrations")
        found["django_migrations"] += cursor.fetchall()
    for model in tables():
        columns = [one.attname for one in model._meta.concrete_fields if not isinstance(one, models.DateTimeField)]
        found[model._meta.db_table] += model._base_manager.values(*columns)
    return {table: sorted(map(str, parts)) for table, parts in found.items()}


def test_it_has_the_tables_and_rows_that_the_migrations_make(request, tmp_path_factory):
    def server(**how):
        on_postgres = request.config.getoption("postgres")
        database = request.getfixturevalue("postgres").empty_database() if on_postgres else {}
        return Server(tmp_path_factory.mktemp("server"), **database, **how)

    started, migrated = server(from_nothing=True), server()
    migrated.take_a_head_start()
    migrated.command("migrate")

    assert started.ask(f"{__name__}.prepared") == migrated.ask(f"{__name__}.prepared")
