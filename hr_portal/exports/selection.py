"""Which cases an export takes, and what its reader may see of each."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import QuerySet

from hr_portal.clearance import Clearance
from onboarding.models import Case, Document, Flag, State
from onboarding.schema import current_form
from onboarding.selectors.answers import CaseFile, accepted_answers, case_files
from onboarding.taiwan import dates

BATCH = 200
# In place of a state.
NOT_WITHDRAWN = "not_withdrawn"


@dataclass(frozen=True)
class Selection:
    """What is blank narrows nothing."""

    state: str = ""
    starts_from: date | None = None
    starts_until: date | None = None
    without_leavers: bool = False

    def cases(self) -> QuerySet[Case]:
        days = {"start_date__gte": self.starts_from, "start_date__lte": self.starts_until}
        cases = Case.objects.filter(erased_at=None, **{lookup: day for lookup, day in days.items() if day})
        if self.without_leavers:
            cases = cases.exclude(left_on__lt=dates.today())
        if self.state == NOT_WITHDRAWN:
            return cases.exclude(state=State.WITHDRAWN)
        return cases.filter(state=self.state) if self.state else cases

    def as_detail(self) -> dict[str, str]:
        return {name: str(value) for name, value in vars(self).items() if value}


@dataclass(frozen=True)
class Record:
    """One case, without its hidden answers or anything that the reader may not see."""

    case: Case
    answers: dict[str, Any]
    documents: dict[str, Document]
    flags: list[Flag]


def record_of(file: CaseFile, *, restricted: bool, accepted_only: bool = False) -> Record:
    clearance = Clearance(restricted)
    answers = clearance.answers(accepted_answers(file) if accepted_only else file.assessment.answers)
    files = current_form().files
    return Record(
        file.case,
        {key: value for key, value in answers.items() if key not in files},
        {key: document for key, document in file.documents.items() if key in answers},
        [flag for flag in file.case.flags.all() if clearance.covers_key(flag.key)],
    )


def batches(cases: QuerySet[Case]) -> Iterator[list[CaseFile]]:
    """By id, a few hundred at a time, so that memory stays flat and no cursor stays open for a slow reader."""
    # Listed first: with a filter, each batch would otherwise sort all that is left to find its own.
    ids = list(cases.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        batch = cases.filter(pk__in=ids[start : start + BATCH]).order_by("pk").prefetch_related("flags")
        yield case_files(list(batch))
