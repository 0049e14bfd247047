"""What CSV and XLSX have in common once they are opened."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import Self

from hr_portal.imports.limits import MOST_COLUMNS


@dataclass(frozen=True, slots=True)
class Line:
    # As a spreadsheet numbers it.
    number: int
    cells: list[str]

    @classmethod
    def of(cls, number: int, cells: Iterable[str]) -> Self | None:
        """None when it is blank."""
        stripped = [cell.strip() for cell in islice(cells, MOST_COLUMNS)]
        return cls(number, stripped) if any(stripped) else None


@dataclass(frozen=True)
class Sheet:
    lines: Iterator[Line]
    # A CSV file has none.
    name: str | None = None
    # Day 0, for a date that has lost its format and shows as a number.
    epoch: date = date(1899, 12, 30)
