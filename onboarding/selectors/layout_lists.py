"""The list of a layout that HR made: whose line cannot be written, and who has gone out already."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any, Self

from django.core.exceptions import PermissionDenied
from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.utils.translation import gettext as _

from onboarding.models import Event, ExportedCase, ExportLayout, FormVersion
from onboarding.models.actors import Actor
from onboarding.policy import Action, Clearance, employers_of, may, within
from onboarding.schema import Column, Form, Layout, Purpose, Role
from onboarding.schema.layout_cells import Gap, LineWriter
from onboarding.selectors.answers import CaseFile
from onboarding.selectors.forms import key_of
from onboarding.selectors.layout_sources import WAGES, Source, employers_sources, source_values, sources_of
from onboarding.selectors.lists import CaseList, Entry, Note, Reason, with_a_name

EXPORTS_SHOWN = 10


def layouts_for(actor: Actor, action: Action = Action.EXPORT) -> QuerySet[ExportLayout]:
    return ExportLayout.objects.filter(employer__in=employers_of(actor, action)).select_related("employer")


@dataclass(frozen=True)
class PastExport:
    event_id: int
    at: datetime
    author: Actor
    # Of the cases that the reader reaches.
    count: int


@dataclass(frozen=True, kw_only=True)
class LayoutList(CaseList):
    saved: ExportLayout
    # Only those who are in no export of this layout yet, or whose values have changed since their last.
    since_last: bool = False

    @classmethod
    def of(cls, saved: ExportLayout, **asked: Any) -> Self:
        columns = [Column(column.heading, column.heading, column.values) for column in saved.setup.columns]
        layout = Layout(Purpose.PAYROLL, saved.name, saved.name, columns=columns)
        return cls(saved=saved, layout=layout, employer=saved.employer, **asked)

    @cached_property
    def barrier(self) -> str:
        """Why the reader cannot have this file. Dropping or blanking a column would corrupt the other system."""
        names = self.saved.setup.sources
        if not names:
            return _("This layout has no column with a value yet.")
        if gone := [name for name in names if name not in self._sources]:
            return _("The form no longer has “%(name)s”. Change that column of the layout.") % {"name": gone[0]}
        if closed := [self._sources[name].label for name in names if not self._may_see(name)]:
            message = _("Your role may not see %(labels)s, so somebody else must make this export.")
            return message % {"labels": _(", ").join(closed)}
        return ""

    @property
    def approved_only(self) -> bool:
        return key_of(Role.ACCOUNT) in self.saved.setup.sources

    @property
    def reads_everybody(self) -> bool:
        return True

    @cached_property
    def loosened(self) -> dict[FormVersion, list[str]]:
        """HR says which columns may not be blank."""
        return {}

    def entries(self, ids: Sequence[int] | None = None) -> Iterator[Entry]:
        if self.barrier:
            raise PermissionDenied
        return super().entries(ids)

    def past_exports(self) -> list[PastExport]:
        rows = within(self.actor, Action.EXPORT, self.saved.exported.all())
        counts = dict(rows.values_list("event").annotate(count=Count("pk")).order_by("-event")[:EXPORTS_SHOWN])
        events = Event.objects.filter(pk__in=counts).order_by("-pk")
        return [PastExport(event.pk, event.created_at, event.author, counts[event.pk]) for event in events]

    def _may_see(self, name: str) -> bool:
        if name in WAGES:
            return may(self.actor, Action.SEE_WAGE)
        found = [source for version in self._versions if (source := sources_of(version.form).get(name))]
        return all(Clearance(self.actor, one.form).covers_keys([one.key, one.path]) for one in found)

    @cached_property
    def _sources(self) -> dict[str, Source]:
        return employers_sources(self.saved.employer)

    @cached_property
    def _keys(self) -> list[str]:
        sources = [self._sources[name] for name in self.saved.setup.sources if name in self._sources]
        return list(dict.fromkeys(source.key for source in sources if source.key))

    def _labels(self, keys: set[str]) -> list[str]:
        forms: dict[str, Form] = {source.key: source.form for source in self._sources.values()}
        return [forms[key].fields[key].label for key in self._keys if key in keys]

    @cached_property
    def _writer(self) -> LineWriter:
        return LineWriter(self.saved.setup)

    def _earlier(self) -> QuerySet[ExportedCase]:
        return self.saved.exported.filter(case=OuterRef("pk"))

    def _reasons(self) -> dict[Reason, Q]:
        reasons = super()._reasons()
        went_out = Q(Exists(self._earlier())) & (reasons[Reason.WITHDRAWN] | reasons[Reason.ABSENT])
        return {Reason.ERASED: reasons[Reason.ERASED], Reason.NOT_COMING: went_out} | reasons

    def _last_reasons(self) -> dict[Reason, Q]:
        unchanged = Q(Exists(self._earlier().filter(revision=OuterRef("revision"))))
        return {Reason.EXPORTED: unchanged} if self.since_last else {}

    def _prefetched(self) -> list[Any]:
        latest = self.saved.exported.filter(case=OuterRef("case")).order_by("-event").values("pk")[:1]
        return [Prefetch("exports", self.saved.exported.filter(pk=Subquery(latest)), to_attr="last_exports")]

    def _entry(self, file: CaseFile) -> Entry:
        case, names = file.case, self.saved.setup.sources
        answers = Clearance(self.actor, case.form).answers(file.assessment.answers)
        values = source_values(case, with_a_name(case, answers), names)
        hashes = {name: _hash(values.get(name)) for name in names}
        last: Sequence[ExportedCase] = getattr(case, "last_exports", ())
        changed = [name for name in names if last and last[0].hashes.get(name, _hash(None)) != hashes[name]]
        if self.since_last and last and not changed:
            return Entry(case, Reason.EXPORTED)
        line, gaps = self._writer.line({name: sources_of(case.form)[name].field for name in values}, values)
        if gaps:
            kind = next(iter(gaps.values())).kind
            alike = {position: gap for position, gap in gaps.items() if gap.kind == kind}
            return Entry(case, Reason(kind), details={"": self._gaps_in_words(alike)})
        entry = Entry(case, None, self._notes(case), file, answers, line=line, hashes=hashes)
        if not changed:
            return entry
        labels = _(", ").join(self._sources[name].label for name in changed)
        return replace(entry, notes=[*entry.notes, Note.CHANGED], details={Note.CHANGED: labels})

    def _gaps_in_words(self, gaps: dict[int, Gap]) -> str:
        def told(position: int, gap: Gap) -> str:
            column = self.saved.setup.columns[position]
            label = column.heading or self._sources[column.values[0]].label
            return _("%(label)s: %(text)s") % {"label": label, "text": gap.value} if gap.value else label

        return _(", ").join(told(position, gap) for position, gap in gaps.items())


def _hash(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
