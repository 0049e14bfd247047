"""Exports of many cases: all answers, one of the form's layouts, or one of HR's."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from hr_portal.exports import answers
from hr_portal.exports.formats import Format, write_json_lines, write_table
from hr_portal.exports.layout_files import encoding_of, write_layout
from onboarding.models import EventKind
from onboarding.policy import Action, Clearance, employers_of, may, narrowed
from onboarding.schema import Layout, Purpose
from onboarding.selectors.forms import default_form, layouts, versions_of
from onboarding.selectors.layout_lists import LayoutList
from onboarding.selectors.lists import CaseList, Entry, Note, Reason, with_a_name
from onboarding.selectors.paper_forms import paper_entries
from onboarding.selectors.records import record_of
from onboarding.services.audit import event_record

ALL_ANSWERS = "answers"
PROGRESS_EVERY = 200


def list_layouts() -> dict[str, Layout | None]:
    """By name."""
    lists = [layout for layout in layouts() if layout.purpose != Purpose.WORKER_CARD]
    return {name_of(layout): layout for layout in (None, *lists)}


def name_of(layout: Layout | None) -> str:
    return layout.purpose.value if layout else ALL_ANSWERS


def title_of(layout: Layout | None) -> str:
    return layout.label if layout else _("All answers")


@dataclass(frozen=True, kw_only=True)
class ListExport:
    cases: CaseList
    # How many of them the file is expected to hold.
    count: int
    format: Format
    in_words: bool = False
    # In place of the list: who is left out of it or noted, and why.
    reasons: bool = False
    # Of a layout of HR's: its hires do not count as exported.
    trial: bool = False

    @property
    def media_type(self) -> str:
        encoding = encoding_of(self.cases.saved) if isinstance(self.cases, LayoutList) else "utf-8"
        return self.format.media_type.replace("utf-8", encoding)

    @property
    def title(self) -> str:
        title = title_of(self.cases.layout)
        return _("%(list)s, reasons") % {"list": title} if self.reasons else title

    def start(self, on_progress: Callable[[int], None] = lambda done: None) -> Iterator[bytes]:
        """The event is recorded now, before any byte leaves. `on_progress` gets the number of cases read so far."""
        cases = self.cases
        asked = {name: getattr(cases, name) for name in ("state", "starts_from", "starts_until", "left_from")}
        employers = list(employers_of(narrowed(cases.actor, cases.employer)).values_list("pk", flat=True))
        event = event_record(
            case_id=None,
            actor=cases.actor,
            kind=EventKind.EXPORTED,
            export="reasons" if self.reasons else self._name,
            format=self.format.value,
            cases=self.count,
            employer=employers[0] if len(employers) == 1 else None,
            restricted=may(cases.actor, Action.SEE_RESTRICTED),
            **{name: str(value) for name, value in asked.items() if value},
        )
        entries = _counted(cases.entries() if self.reasons else cases.included(), on_progress)
        if self.reasons:
            return self._write_reasons(entries)
        if isinstance(cases, LayoutList):
            return write_layout(cases, entries, counts_as=None if self.trial else event)
        if cases.layout:
            return self._write_layout(cases.layout, entries)
        records = (record_of(entry.file, cases.actor) for entry in entries if entry.file)
        if self.format == Format.JSONL:
            return write_json_lines(map(answers.as_data, records))
        listed = cases.judged().filter(reason="")
        with_paper = paper_entries(listed).exists()
        table = answers.Table(cases.actor, versions_of(listed), in_words=self.in_words, with_paper=with_paper)
        return write_table(self.format, self.title, table.headings, map(table.row, records))

    @property
    def _name(self) -> str:
        return self.cases.saved.name if isinstance(self.cases, LayoutList) else name_of(self.cases.layout)

    def _write_layout(self, layout: Layout, entries: Iterator[Entry]) -> Iterator[bytes]:
        # A column left empty for want of permission would read as "nobody declared anything".
        columns = [c for c in layout.columns if Clearance(self.cases.actor, default_form()).covers_keys(c.keys)]
        layout = replace(layout, columns=columns)
        rows = (
            line
            for entry in entries
            for line in layout.lines(entry.case.form.by_path, with_a_name(entry.case, entry.answers))
        )
        return write_table(self.format, self.title, [column.label for column in columns], rows)

    def _write_reasons(self, entries: Iterator[Entry]) -> Iterator[bytes]:
        headings = [pgettext("export", "Case number"), _("Name on the invitation"), pgettext("desk", "Start date")]
        headings += [pgettext("export", "Left out because"), pgettext("export", "Listed, but note")]
        rows = (
            [
                *map(str, (entry.case.pk, entry.case.name, entry.case.start_date)),
                self._told(entry.reason, entry.details.get("")) if entry.reason else "",
                "; ".join(self._told(note, entry.details.get(note)) for note in entry.notes),
            ]
            for entry in entries
            if entry.reason or entry.notes
        )
        return write_table(self.format, self.title, headings, rows)

    def _told(self, why: Reason | Note, detail: str | None) -> str:
        return f"{self.cases.label(why)} ({detail})" if detail else self.cases.label(why)


def _counted(entries: Iterator[Entry], on_progress: Callable[[int], None]) -> Iterator[Entry]:
    done = 0
    for done, entry in enumerate(entries, 1):
        yield entry
        if done % PROGRESS_EVERY == 0:
            on_progress(done)
    if done % PROGRESS_EVERY:
        on_progress(done)
