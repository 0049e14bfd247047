"""SQL that is built once, for the few statements that every call, page, imported row or poll runs.

The ORM takes about ten times as long to build one of these as SQLite takes to run it. Everything else uses the ORM.
"""

from collections.abc import Callable, Collection, Sequence
from functools import cache, lru_cache, wraps
from typing import Any, ParamSpec, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.query import ModelIterable, get_related_populators

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")
AnyModel = TypeVar("AnyModel", bound=models.Model)

ROWS_A_STATEMENT = 100


def prepared(query: Callable[Arguments, models.QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Decorates a function that returns a queryset, of models or of `values_list` tuples. Calling it gives the rows.

    The body runs only once, with stand-ins for its arguments. So it may use them only as values in filters, and must
    not read the clock. The arguments are numbers or strings, passed by position.
    """

    @cache
    def compiled() -> _Select:
        build: Callable[..., models.QuerySet[Any]] = query
        return _Select(build(*map(_Argument, range(query.__code__.co_argcount))))

    @wraps(query)
    def run(*arguments: Any) -> list[Row]:
        return compiled().rows(arguments)

    return cast(Callable[Arguments, list[Row]], run)


def insert(rows: list[AnyModel]) -> list[AnyModel]:
    """`bulk_create` for rows of one model, whose keys the database chooses."""
    for start in range(0, len(rows), ROWS_A_STATEMENT):
        batch, meta = rows[start : start + ROWS_A_STATEMENT], rows[0]._meta
        fields = tuple(field for field in meta.concrete_fields if not field.primary_key)
        values = [value for row in batch for value in _to_database(fields, [getattr(row, f.attname) for f in fields])]
        for row, (key,) in zip(batch, _run(_insert_sql(meta.model, fields, len(batch)), values), strict=True):
            row.pk, row._state.adding, row._state.db = key, False, DEFAULT_DB_ALIAS
    return rows


def insert_values(model: type[models.Model], rows: Sequence[dict[str, Any]]) -> None:
    """Without making the instances, for a wide table in which whatever a row leaves out is NULL."""
    for start in range(0, len(rows), ROWS_A_STATEMENT):
        batch = rows[start : start + ROWS_A_STATEMENT]
        names = sorted({name for row in batch for name in row})
        fields = tuple(map(model._meta.get_field, names))
        values = [value for row in batch for value in _to_database(fields, [row.get(name) for name in names])]
        _run(_insert_sql(model, fields, len(batch)), values)


def update(model: type[models.Model], key: int, values: dict[str, Any]) -> None:
    """`filter(pk=key).update(**values)`."""
    if values:
        fields: list[Any] = [model._meta.get_field(name) for name in values]
        settings = ", ".join(f'"{field.column}" = %s' for field in fields)
        sql = f'UPDATE "{model._meta.db_table}" SET {settings} WHERE "{model._meta.pk.column}" = %s'
        _run(sql, [*_to_database(fields, values.values()), key])


class _Argument(models.Expression):
    def __init__(self, position: int) -> None:
        super().__init__()
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class _Select:
    """Does what iterating a queryset does, from one compiler's findings. A test holds it to the ORM's results."""

    def __init__(self, queryset: models.QuerySet[Any]) -> None:
        self.compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = self.compiler.as_sql()
        columns = [column for column, _sql, _alias in self.compiler.select]
        self.converters = self.compiler.get_converters(columns)
        self.model = queryset.model if queryset._iterable_class is ModelIterable else None
        if self.model:
            self.own = [columns[index].target.attname for index in self.compiler.klass_info["select_fields"]]
            self.related = get_related_populators(  # type: ignore[call-arg]  # The stubs are of a later Django.
                self.compiler.klass_info, self.compiler.select, DEFAULT_DB_ALIAS
            )

    def rows(self, arguments: Sequence[Any]) -> list[Any]:
        values = [arguments[each.position] if isinstance(each, _Argument) else each for each in self.parameters]
        rows = self.compiler.apply_converters(_run(self.sql, values), self.converters)
        return [self._instance(self.model, row) if self.model else tuple(row) for row in rows]

    def _instance(self, model: type[models.Model], row: Sequence[Any]) -> models.Model:
        instance = model.from_db(DEFAULT_DB_ALIAS, self.own, row[: len(self.own)])
        for related in self.related:
            related.populate(row, instance)
        return instance


@lru_cache(maxsize=512)
def _insert_sql(model: type[models.Model], fields: Sequence[Any], count: int) -> str:
    columns, row = ", ".join(f'"{field.column}"' for field in fields), f"({', '.join(['%s'] * len(fields))})"
    table, key = model._meta.db_table, model._meta.pk.column
    return f'INSERT INTO "{table}" ({columns}) VALUES {", ".join([row] * count)} RETURNING "{key}"'


def _to_database(fields: Sequence[Any], values: Collection[Any]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(value, connection) for field, value in zip(fields, values, strict=True)]


def _run(sql: str, values: list[Any]) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall()) if cursor.description else []
