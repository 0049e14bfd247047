"""Reading a case: its answers now and earlier, and who wrote them. Nothing here writes or checks permission."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Max, QuerySet

from onboarding import store
from onboarding.models import UNLOCKING, Case, Change, Document, EventKind, FollowUp
from onboarding.prepared import prepared
from onboarding.schema import Assessment, Sensitivity, current_form, visible
from onboarding.schema.validation import merge
from onboarding.services.standing import case_assess


@dataclass(frozen=True)
class CaseFile:
    case: Case
    stored: store.Stored
    assessment: Assessment
    # The current file of each field that has one, hidden fields too.
    documents: dict[str, Document]


def case_file(case: Case) -> CaseFile:
    return _case_file(case, store.load(case.pk), {document.pk: document for document in _documents_of(case.pk)})


def case_files(cases: Sequence[Case]) -> list[CaseFile]:
    """A fixed number of queries. Pass a few hundred cases at a time."""
    loaded = store.load_many([case.pk for case in cases])
    documents = {document.pk: document for document in Document.objects.filter(case__in=list(loaded))}
    return [_case_file(case, loaded[case.pk], documents) for case in cases]


def _case_file(case: Case, stored: store.Stored, documents: Mapping[int, Document]) -> CaseFile:
    current = {key: documents[stored.answers[key]] for key in current_form().files if key in stored.answers}
    return CaseFile(case, stored, case_assess(case, stored.answers), current)


@prepared
def _documents_of(case_id: int) -> QuerySet[Document]:
    return Document.objects.filter(case=case_id)


def without_restricted(answers: Mapping[str, Any]) -> dict[str, Any]:
    """For a reader who lacks the permission for class X: those answers, files and cells are left out."""
    by_path, repeaters = current_form().by_path, current_form().repeaters

    def allowed(path: str) -> bool:
        return path in by_path and by_path[path].sensitivity != Sensitivity.RESTRICTED

    return {
        key: [{cell: v for cell, v in row.items() if allowed(f"{key}.{cell}")} for row in value]
        if key in repeaters and value
        else value
        for key, value in answers.items()
        if allowed(key)
    }


def latest_changes(case: Case) -> dict[str, Change]:
    """For each key, the change that wrote its present value."""
    newest = case.changes.values("key").annotate(newest=Max("pk")).values("newest")
    return {change.key: change for change in Change.objects.filter(pk__in=newest).defer("earlier")}


def answers_at(file: CaseFile, revision: int) -> dict[str, Any]:
    """The visible answers as they were at an earlier revision."""
    answers = dict(file.stored.answers)
    for change in file.case.changes.filter(revision__gt=revision).order_by("-revision"):
        merge(answers, {change.key: change.earlier})
    return visible(current_form(), answers)[1]


def accepted_answers(file: CaseFile) -> dict[str, Any]:
    """The visible answers, with the approved value wherever a follow-up's has not been accepted yet."""
    answers = dict(file.stored.answers)
    for key, since in file.case.unaccepted.items():
        merge(answers, {key: file.case.changes.get(key=key, revision=since).earlier})
    return visible(current_form(), answers)[1]


def return_notes(case: Case) -> dict[str, str]:
    """HR's note to the hire, for each key that is marked as returned and has one."""
    notes: dict[str, str] = {}
    for event in case.events.filter(kind=EventKind.RETURNED).order_by("pk").prefetch_related("remarks"):
        notes |= dict.fromkeys(event.detail["keys"], "") | {remark.key: remark.text for remark in event.remarks.all()}
    return {key: note for key, note in notes.items() if note and key in case.returned}


def follow_ups_asked(case: Case) -> list[tuple[FollowUp, str]]:
    """Those that the hire can answer, each with HR's note if it has one."""
    openings = case.events.filter(kind=EventKind.FOLLOW_UP_OPENED).order_by("pk").prefetch_related("remarks")
    newest = {tuple(event.detail["keys"]): "".join(remark.text for remark in event.remarks.all()) for event in openings}
    return [(owed, newest.get(tuple(owed.keys), "")) for owed in case.follow_ups.filter(state__in=UNLOCKING)]
