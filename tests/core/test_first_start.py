"""A first start and a restore make their tables in one step. The result must be what the migrations would leave."""

import json

import pytest
from django.db import connection

from onboarding.models.tables import tables
from onboarding.services.installation import installation_prepare
from tests.server import Server

DEFINITIONS = {
    "sqlite": "SELECT tbl_name, sql FROM sqlite_master WHERE type IN ('index', 'trigger', 'view')",
    "postgresql": """
        SELECT tablename, indexdef FROM pg_indexes WHERE schemaname = 'public'
        UNION ALL SELECT conrelid::regclass::text, pg_get_constraintdef(oid) FROM pg_constraint WHERE contype != 'n'
        UNION ALL SELECT tgrelid::regclass::text, pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal
    """,
}


def described():
    """Without what only history decides: the order of columns, and the names that Django gives to indexes."""
    found, introspection = {}, connection.introspection
    with connection.cursor() as cursor:
        for table in introspection.table_names(include_views=True):
            columns = introspection.get_table_description(cursor, table)
            rules = introspection.get_constraints(cursor, table).values()
            found[table] = sorted(str(one) for one in [*columns, *(rule | {"definition": ""} for rule in rules)])
        cursor.execute(DEFINITIONS[connection.vendor])
        for table, definition in cursor.fetchall():
            if table in found and definition:
                found[table] = sorted([*found[table], definition.rpartition(" ON ")[2]])
        cursor.execute("SELECT app, name FROM django_migrations ORDER BY app, name")
        applied = cursor.fetchall()
    return {
        "tables": found,
        "applied": applied,
        "rows": {one._meta.label: one._base_manager.count() for one in tables()},
    }


def prepared():
    installation_prepare(demo=False)
    return described()


@pytest.mark.django_db
def test_it_has_the_tables_and_rows_that_the_migrations_make(request, tmp_path):
    database = request.getfixturevalue("postgres").empty_database() if connection.vendor == "postgresql" else {}

    started = Server(tmp_path, from_nothing=True, **database).ask("tests.core.test_first_start.prepared")

    migrated = json.loads(json.dumps(prepared()))
    for part in ("tables", "applied", "rows"):
        assert started[part] == migrated[part]
