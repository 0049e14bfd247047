"""A list of rows that share their fields."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from onboarding.schema.conditions import Scope
from onboarding.schema.fields.base import Field
from onboarding.taiwan.errors import InvalidValue


@dataclass(frozen=True, eq=False, kw_only=True)
class Repeater(Field):
    fields: Sequence[Field]
    min_rows: int = 1
    max_rows: int

    type = "repeater"
    column = "rows"

    @cached_property
    def by_key(self) -> dict[str, Field]:
        return {field.key: field for field in self.fields}

    @property
    def reads(self) -> tuple[str, ...]:
        inside = [key for field in self.fields for key in (*field.reads, *(field.when.keys if field.when else ()))]
        return (*super().reads, *(key for key in inside if key not in self.by_key))

    def parse(self, raw: Any) -> list[dict[str, Any]] | None:
        """The shape alone: validation reads the cells, since it names each one that fails."""
        if isinstance(raw, list) and len(raw) > self.max_rows:
            raise InvalidValue(_("There are too many rows. Give at most %(limit)d.") % {"limit": self.max_rows})
        if not isinstance(raw, list) or not all(isinstance(row, dict) for row in raw):
            raise InvalidValue(
                _('Send a list of rows, each an object such as {"%(key)s": …}.') % {"key": self.fields[0].key}
            )
        return raw or None

    def scope(self, row: Scope, answers: Scope) -> dict[str, Any]:
        """What a row's conditions see. A blank cell must not fall through to the hire's answer of the same key."""
        return {**answers, **dict.fromkeys(self.by_key), **row}

    def shown_in(self, row: Scope, answers: Scope) -> list[Field]:
        scope = self.scope(row, answers)
        shown = []
        for field in self.fields:
            if field.when is None or field.when.holds(scope):
                shown.append(field)
            else:
                scope[field.key] = None
        return shown

    def sample(self) -> Any:
        return self.example or [{field.key: field.sample() for field in self.fields}] * self.min_rows

    def display(self, value: Any) -> str:
        """A line a row, whatever the sensitivity of its cells."""
        rows = ([field.display(row[field.key]) for field in self.fields if field.key in row] for row in value)
        return "\n".join(" / ".join(cells) for cells in rows)
