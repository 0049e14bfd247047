"""The values that one answer has had."""

from dataclasses import dataclass
from typing import Any

from hr_portal.review.values import Presenter, Value
from onboarding.models import Case, Change
from onboarding.schema import Field
from onboarding.selectors.answers import CaseFile

MOST_CHANGES = 100


@dataclass(frozen=True)
class Version:
    value: Value
    written: Change
    # None for the present value. Undoing this change puts the value back.
    replaced: Change | None


def versions(file: CaseFile, field: Field, presenter: Presenter) -> list[Version]:
    """Newest first. A write that changed nothing that this user can see is left out."""
    found: list[Version] = []
    stored, replaced = file.stored.answers.get(field.key), None
    for change in file.case.changes.filter(key=field.key).order_by("-revision")[:MOST_CHANGES]:
        before, after = (presenter.clearance.answers({field.key: value}) for value in (change.earlier, stored))
        if before != after:
            value = presenter.value(field, stored, change.revision if replaced else None)
            found.append(Version(value, change, replaced))
            stored, replaced = change.earlier, change
    return found


def stored_at(case: Case, key: str, revision: int, present: Any) -> Any:
    """What the next write after `revision` replaced. If there was none, the answer is still the `present` one."""
    replacing = case.changes.filter(key=key, revision__gt=revision).order_by("revision").first()
    return replacing.earlier if replacing else present
