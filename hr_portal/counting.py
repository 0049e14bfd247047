"""Counts that take no longer at 100,000 cases than at 1,000."""

from dataclasses import dataclass
from typing import Any, Self

from django.db.models import QuerySet


@dataclass(frozen=True)
class Tally:
    number: int
    more: bool

    @classmethod
    def of(cls, rows: QuerySet[Any], most: int) -> Self:
        # In the list's own order, so through the same index. Unordered, PostgreSQL starts among the oldest cases.
        return cls.capped(rows.values("pk")[: most + 1].count(), most)

    @classmethod
    def capped(cls, counted: int, most: int) -> Self:
        return cls(min(counted, most), counted > most)

    def __bool__(self) -> bool:
        return self.number > 0

    def __str__(self) -> str:
        return f"{self.number:,}{'+' * self.more}"
