"""The one way in which a case changes: lock it, note what is to change, then write it all as one revision."""

import secrets
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from onboarding import store
from onboarding.actors import Actor
from onboarding.contract import notice_version
from onboarding.models import Case, Change, Event, EventKind, Remark, State, by
from onboarding.prepared import insert, prepared, update
from onboarding.schema import Assessment, Role, current_form
from onboarding.schema.validation import merge
from onboarding.services import detection, owing
from onboarding.services.errors import Erased, Refused, Stale, one_line
from onboarding.services.standing import case_assess, case_summarise
from onboarding.signals import case_changed
from onboarding.transactions import write_transaction


class Edit:
    def __init__(self, case: Case, actor: Actor) -> None:
        self.case = case
        self.actor = actor
        self.form = current_form()
        self.revision = case.revision + 1
        # For each key written, the value that it had before.
        self.earlier: dict[str, Any] = {}
        self.events: list[Event] = []
        self._remarks: list[Remark] = []
        self._assessed: tuple[object, Assessment] | None = None
        self._columns_before = {name: copy(value) for name, value in _columns(case).items()}

    @cached_property
    def stored(self) -> store.Stored:
        return store.load(self.case.pk)

    @property
    def changed(self) -> frozenset[str]:
        return frozenset(key for key, earlier in self.earlier.items() if earlier != self.stored.answers.get(key))

    @property
    def changed_columns(self) -> dict[str, Any]:
        """Of the case itself, with their new values."""
        return {name: value for name, value in _columns(self.case).items() if value != self._columns_before[name]}

    def assess(self) -> Assessment:
        """Most edits ask twice, with nothing changed between."""
        grounds = (dict(self.stored.answers), list(self.case.waived), dict(self.case.returned))
        if self._assessed is None or self._assessed[0] != grounds:
            self._assessed = grounds, case_assess(self.case, self.stored.answers)
        return self._assessed[1]

    def require_state(self, *states: State) -> None:
        if self.case.state not in states:
            message = _("This cannot be done while the case is “%(state)s”.")
            raise Refused(message % {"state": self.case.get_state_display()})

    def put(self, values: Mapping[str, Any], *, keep_row_ids: bool = False) -> None:
        """Write values that have been validated. None clears."""
        for key, value in values.items():
            self.earlier.setdefault(key, self.stored.answers.get(key))
            self.case.returned.pop(key, None)
            if key in self.form.repeaters and not keep_row_ids:
                self.stored.row_ids[key] = [new_row_id() for _row in value or []]
        merge(self.stored.answers, values)

    def drop_hidden(self, keys: Container[str] | None = None) -> list[str]:
        """Clear the answers, of `keys` or of the whole form, whose questions are no longer asked."""
        assessment = self.assess()
        hidden = [key for key in assessment.hidden if keys is None or key in keys]
        self.put({key: assessment.answers.get(key) for key in hidden})
        return hidden

    def record(self, kind: EventKind, *, remarks: Mapping[str, str] | None = None, **detail: Any) -> None:
        """`remarks` has HR's words by form key, or under "" for the case as a whole."""
        event = Event(case=self.case, revision=self.revision, kind=kind, detail=detail, **by(self.actor))
        self.events.append(event)
        for key, text in (remarks or {}).items():
            if line := one_line(text):
                self._remarks.append(Remark(case=self.case, event=event, key=key, text=line, **by(self.actor)))

    def commit(self) -> None:
        case = self.case
        case.revision, case.updated_at = self.revision, timezone.now()
        store.save(case.pk, self.stored, self.earlier)
        authored = {"case_id": case.pk, "revision": self.revision, **by(self.actor)}
        insert([Change(key=key, earlier=earlier, **authored) for key, earlier in self.earlier.items()])
        assessment = self.assess()
        case_summarise(case, assessment)
        self._stamp_roles()
        if case.state == State.APPROVED:
            owing.follow_edit(self, assessment.answers)
        flag_events = detection.detect(self, assessment.answers)
        # Setting a column rewrites its indexes, even to the value that it had.
        update(Case, case.pk, self.changed_columns)
        insert([*self.events, *flag_events])
        if self._remarks:
            Remark.objects.bulk_create(self._remarks)
        case_changed.send(Case, case=case, events=self.events, changed=self.changed)

    def _stamp_roles(self) -> None:
        case, answers = self.case, self.stored.answers
        if (key := self.form.roles.get(Role.PRIVACY_ACK, "")) in self.earlier:
            case.notice_version, case.notice_read_at = (
                (notice_version(), case.updated_at) if key in answers else ("", None)
            )
        if (key := self.form.roles.get(Role.LETTER, "")) in self.earlier:
            # A clearer scan of a letter that came in time is not a late letter.
            case.letter_signed_at = (case.letter_signed_at or case.updated_at) if key in answers else None


@contextmanager
def editing(case_id: int, actor: Actor, *, seen_revision: int | None = None) -> Iterator[Edit]:
    """Writes to a case take turns. An edit that records no event writes nothing."""
    with write_transaction():
        edit = Edit(case_lock(case_id), actor)
        if edit.case.erased_at:
            raise Erased
        if seen_revision not in (None, edit.case.revision):
            raise Stale
        yield edit
        if edit.events:
            edit.commit()


def case_lock(case_id: int) -> Case:
    """The case as it now stands. Other writers wait until the transaction ends."""
    for case in _locked(case_id):
        return case
    raise Case.DoesNotExist


@prepared
def _locked(case_id: int) -> QuerySet[Case]:
    # no_key lets another case's duplicate flag point here meanwhile, which would otherwise deadlock.
    return Case.objects.select_for_update(no_key=True).filter(pk=case_id)


def _columns(case: Case) -> dict[str, Any]:
    return {field.attname: getattr(case, field.attname) for field in Case._meta.concrete_fields}


def new_row_id() -> str:
    return secrets.token_hex(6)
