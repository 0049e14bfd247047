"""What a hire who is correcting the form needs to know of its history."""

from collections.abc import Iterable, Mapping
from typing import Any

from onboarding.actors import Actor
from onboarding.models import Case, Change, EventKind, ReturnReason, State


def return_reasons(case: Case) -> dict[str, tuple[ReturnReason, str]]:
    """By key, HR's reason and note. They stand until the form is submitted again, even once the answer is changed."""
    if case.state != State.RETURNED:
        return {}
    found: dict[str, tuple[ReturnReason, str]] = {}
    submitted = case.events.filter(kind=EventKind.SUBMITTED).order_by("-pk").values("pk")[:1]
    returns = case.events.filter(kind=EventKind.RETURNED, pk__gt=submitted)
    for event in returns.order_by("pk").prefetch_related("remarks"):
        notes = {remark.key: remark.text for remark in event.remarks.all()}
        found |= {key: (ReturnReason(reason), notes.get(key, "")) for key, reason in event.detail["reasons"].items()}
    return found


def outdated_suggestions(case: Case, answers: Mapping[str, Any], keys: Iterable[str]) -> dict[str, Any]:
    """Those of `keys` that repeat what their `suggest_from` held before it was corrected, with what it holds now."""
    outdated = {}
    for key in keys:
        source = case.form.fields[key].suggest_from
        if source is None or key not in answers or answers.get(source) in (None, answers[key]):
            continue
        for change in case.changes.filter(key__in=[key, source]).order_by("-revision"):
            if change.key == key:
                break
            if change.earlier == answers[key]:
                outdated[key] = answers[source]
    return outdated


def change_to_undo(case: Case, actor: Actor, key: str, document_id: int) -> Change | None:
    """The change by which `actor` removed or replaced that file, unless the field has been written since."""
    change = case.changes.filter(key=key).order_by("revision").last()
    return change if change and change.earlier == document_id and change.author == actor else None
