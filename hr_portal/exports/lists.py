"""Exports of many cases: all answers, or one of the form's layouts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from hr_portal.clearance import Clearance
from hr_portal.exports import answers
from hr_portal.exports.formats import Format, write_json_lines, write_table
from hr_portal.exports.selection import Record, Selection, batches, record_of
from onboarding.actors import Actor
from onboarding.models import EventKind, State
from onboarding.schema import Layout, Purpose, Role, current_form
from onboarding.schema.conditions import Scope
from onboarding.services.audit import event_record

ALL_ANSWERS = "answers"


def list_layouts() -> list[Layout]:
    return [layout for layout in current_form().layouts if layout.purpose != Purpose.WORKER_CARD]


@dataclass(frozen=True, kw_only=True)
class ListExport:
    format: Format
    selection: Selection
    # None for all answers.
    layout: Layout | None = None
    # Whether the reader may see class X.
    restricted: bool
    in_words: bool = False

    @property
    def name(self) -> str:
        return self.layout.purpose.value if self.layout else ALL_ANSWERS

    @property
    def title(self) -> str:
        return self.layout.label if self.layout else _("All answers")

    @property
    def taken(self) -> Selection:
        """Nobody who has left is paid or insured, and wages go only to an account that HR has approved."""
        state = State.APPROVED if self.name == Purpose.PAYROLL else self.selection.state
        return replace(self.selection, state=state, without_leavers=self.layout is not None)

    def start(self, actor: Actor, on_progress: Callable[[int], None] | None = None) -> Iterator[bytes]:
        """The event is recorded now, before any byte leaves. `on_progress` gets the number of cases read so far."""
        event_record(
            case_id=None,
            actor=actor,
            kind=EventKind.EXPORTED,
            export=self.name,
            format=self.format.value,
            cases=self.taken.cases().count(),
            restricted=self.restricted,
            **self.taken.as_detail(),
        )
        records = self._records(on_progress)
        if self.layout:
            return self._write_layout(self.layout, records)
        if self.format == Format.JSONL:
            return write_json_lines(map(answers.as_data, records))
        columns = answers.columns(restricted=self.restricted, in_words=self.in_words)
        rows = ([column.cell(record) for column in columns] for record in records)
        return write_table(self.format, self.title, [column.heading for column in columns], rows)

    def _write_layout(self, layout: Layout, records: Iterator[Record]) -> Iterator[bytes]:
        # A column left empty for want of permission would read as "nobody declared anything".
        columns = [c for c in layout.columns if Clearance(self.restricted).covers_keys(c.keys)]
        layout = replace(layout, columns=columns)
        rows = (line for record in records for line in layout.lines(current_form(), _named(record)))
        return write_table(self.format, self.title, [column.label for column in columns], rows)

    def _records(self, on_progress: Callable[[int], None] | None) -> Iterator[Record]:
        done = 0
        for batch in batches(self.taken.cases()):
            for file in batch:
                yield record_of(file, restricted=self.restricted, accepted_only=self.layout is not None)
            done += len(batch)
            if on_progress:
                on_progress(done)


def _named(record: Record) -> Scope:
    """A hire who has not given a name yet goes by the invitation's, or their line would be nobody's."""
    return dict.fromkeys(current_form().keys_of([Role.NAME]), record.case.name) | record.answers
