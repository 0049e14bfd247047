"""Pages of a list that is never counted."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest

RowT = TypeVar("RowT", bound=Model)


@dataclass(frozen=True)
class Paged(Generic[RowT]):
    """What desk/parts/pager.html draws."""

    rows: list[RowT]
    previous: int | None
    next: int | None


def paged(request: HttpRequest, rows: QuerySet[RowT], size: int = 50) -> Paged[RowT]:
    text = request.GET.get("page", "")
    number = max(int(text), 1) if text.isdecimal() and len(text) < 7 else 1
    found = list(rows[(number - 1) * size : number * size + 1])
    return Paged(found[:size], number - 1 or None, number + 1 if len(found) > size else None)
