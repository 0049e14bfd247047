"""The one module that reads and writes the form app's tables. It finds them through the app registry."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import Any

from django.apps import apps
from django.db import models

from onboarding.schema import Field, current_form
from onboarding.schema.current import FORM_LABEL

ANSWERS_MODEL = "Answers"


@dataclass
class Stored:
    """A case's answers, hidden ones too, each as agents send it. A blank answer is an absent key."""

    answers: dict[str, Any] = field(default_factory=dict)
    # For each repeater, the ids of its rows in order.
    row_ids: dict[str, list[str]] = field(default_factory=dict)


def row_model_name(key: str) -> str:
    return key.title().replace("_", "") + "Row"


def load(case_id: int) -> Stored:
    return load_many([case_id])[case_id]


def load_many(case_ids: Collection[int]) -> dict[int, Stored]:
    """One query for the answers and one a repeater, however many cases."""
    loaded = {case_id: Stored() for case_id in case_ids}
    plain = _plain_fields()
    for case_id, *values in _table(ANSWERS_MODEL).filter(case__in=case_ids).values_list("case", *plain):
        loaded[case_id].answers = _as_answers(plain, values)
    for key, repeater in current_form().repeaters.items():
        rows = _table(row_model_name(key)).filter(case__in=case_ids).order_by("position")
        for case_id, row_id, *values in rows.values_list("case", "row_id", *repeater.by_key):
            loaded[case_id].answers.setdefault(key, []).append(_as_answers(repeater.by_key, values))
            loaded[case_id].row_ids.setdefault(key, []).append(row_id)
    return loaded


def create(answers_by_case: Mapping[int, Mapping[str, Any]]) -> None:
    """The first answers of new cases, which have no rows yet."""
    table = _table(ANSWERS_MODEL)
    table.bulk_create(table.model(case_id=case_id, **answers) for case_id, answers in answers_by_case.items())


def save(case_id: int, stored: Stored, keys: Collection[str]) -> None:
    if columns := {key: stored.answers.get(key) for key in keys if key in _plain_fields()}:
        _table(ANSWERS_MODEL).filter(case=case_id).update(**columns)
    for key in current_form().repeaters.keys() & set(keys):
        table = _table(row_model_name(key))
        table.filter(case=case_id).delete()
        rows = zip(stored.row_ids.get(key, []), stored.answers.get(key, []), strict=True)
        table.bulk_create(
            table.model(case_id=case_id, position=position, row_id=row_id, **row)
            for position, (row_id, row) in enumerate(rows)
        )


@cache
def _plain_fields() -> dict[str, Field]:
    return {key: field for key, field in current_form().fields.items() if field.column != "rows"}


def _table(name: str) -> models.QuerySet[Any]:
    return models.QuerySet(apps.get_model(FORM_LABEL, name))


def _as_answers(keys: Iterable[str], values: Iterable[Any]) -> dict[str, Any]:
    return {
        key: value.isoformat() if isinstance(value, date) else value
        for key, value in zip(keys, values, strict=True)
        if value is not None
    }
