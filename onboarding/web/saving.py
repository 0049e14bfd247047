"""Hands what the hire changed on a page to the services."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import IO, Any

from onboarding.models import Document
from onboarding.schema import MAX_FILE_BYTES, File, Problem, Repeater, SignedDocument, current_form
from onboarding.selectors.answers import CaseFile
from onboarding.services.answers import Outcome, answers_write, row_write
from onboarding.services.documents import UploadRefused, document_attach, document_rotate, document_staged
from onboarding.web.entries import Entries, cell_name
from onboarding.web.models import Visit
from onboarding.web.visits import require_code, visit_read, visit_take_turn, visit_writing

# A case with its answers and their assessment.
Standing = CaseFile | Outcome


@dataclass
class Saving:
    visit: Visit
    keys: Sequence[str]
    entries: Entries
    # By input name: why it was not stored.
    errors: dict[str, str] = field(default_factory=dict)

    def run(self, uploads: Mapping[str, Any], turn: tuple[str, int] | None = None) -> Standing:
        """`turn` is an autosave's page and number. One that arrives after a later one writes nothing."""
        form = current_form()
        with visit_writing(self.visit):
            if turn and not visit_take_turn(self.visit, page=turn[0], number=turn[1]):
                return visit_read(self.visit)
            outcome = self._write(self._changed_answers())
            outcome = self._take_suggestions(outcome)
            outcome = self._stand_by_returned(outcome)
            for key in form.repeaters.keys() & set(self.keys):
                outcome = self._write_rows(form.repeaters[key], outcome)
            for key in form.files.keys() & set(self.keys) & outcome.stored.answers.keys():
                self._rotate(form.files[key], outcome.stored.answers[key])
        files = [(form.files[key], uploads[key]) for key in self.keys if key in form.files and key in uploads]
        for asked, upload in files:
            self._upload(asked, upload)
        if not files:
            return outcome
        self.visit.case.refresh_from_db()
        return visit_read(self.visit)

    def _changed_answers(self) -> dict[str, Any]:
        changed: dict[str, Any] = {}
        for key in self.keys:
            asked = current_form().fields[key]
            if isinstance(asked, File):
                if self.entries.pressed("remove") == [key]:
                    changed[key] = None
            elif not isinstance(asked, Repeater) and self.entries.changed(key):
                changed[key] = self.entries.raw(key, asked)
        return changed

    def _write(self, data: Mapping[str, Any]) -> Outcome:
        outcome = answers_write(case_id=self.visit.case.pk, actor=self.visit.actor, data=data)
        self.errors |= {found.key: found.message for found in outcome.rejected}
        return outcome

    def _take_suggestions(self, outcome: Outcome) -> Outcome:
        """The hire did not type a suggestion, so it only fills a blank."""
        blank = [key for key in self.keys if key not in outcome.stored.answers]
        taken = {key: self.entries.typed(key) for key in blank if self.entries.takes_suggestion(key)}
        return self._write(taken) if taken else outcome

    def _stand_by_returned(self, outcome: Outcome) -> Outcome:
        """Writing an answer again, unchanged, clears its returned mark."""
        form, stored = current_form(), outcome.stored
        for key in self.keys:
            if key not in outcome.case.returned or key in form.files or not self.entries.stands_by(key):
                continue
            if key in stored.row_ids:
                outcome = self._write_row(form.repeaters[key], stored.row_ids[key][0], stored.answers[key][0])
            elif key not in self.errors:
                outcome = self._write({key: stored.answers.get(key)})
        return outcome

    def _write_rows(self, repeater: Repeater, outcome: Outcome) -> Outcome:
        entries = self.entries
        for row_id in entries.row_ids(repeater):
            cells = {cell_name(repeater, row_id, cell): cell for cell in repeater.fields}
            changed = [name for name in cells if entries.changed(name)]
            if entries.pressed("remove") == [repeater.key, row_id]:
                outcome = self._write_row(repeater, row_id, None)
            elif changed:
                # A row that was removed elsewhere while the hire edited it comes back whole.
                names = changed if row_id in outcome.stored.row_ids.get(repeater.key, []) else list(cells)
                data = {cells[name].key: entries.raw(name, cells[name]) for name in names}
                outcome = self._write_row(repeater, row_id, data)
        return outcome

    def _write_row(self, repeater: Repeater, row_id: str, data: Mapping[str, Any] | None) -> Outcome:
        def input_name(found: Problem) -> str:
            return cell_name(repeater, row_id, repeater.by_key[found.cell]) if found.cell else repeater.key

        visit = self.visit
        outcome = row_write(case_id=visit.case.pk, actor=visit.actor, key=repeater.key, row_id=row_id, data=data)
        self.errors |= {input_name(found): found.message for found in outcome.rejected}
        return outcome

    def _rotate(self, asked: File, document_id: int) -> None:
        # The button names the position to turn to, so a retried request does not turn twice.
        match self.entries.pressed("rotate"):
            case [asked.key, "0" | "1" | "2" | "3" as turns]:
                try:
                    document = Document.objects.get(pk=document_id)
                    document_rotate(document=document, actor=self.visit.actor, quarter_turns=int(turns))
                except UploadRefused as refusal:
                    self.errors[asked.key] = str(refusal)

    def _upload(self, asked: File, upload: IO[bytes]) -> None:
        if isinstance(asked, SignedDocument):
            require_code(self.visit)
        try:
            content = upload.read(MAX_FILE_BYTES + 1)
            with document_staged(key=asked.key, content=content) as staged, visit_writing(self.visit):
                document_attach(case_id=self.visit.case.pk, actor=self.visit.actor, staged=staged)
            self.errors[asked.key] = ""
        except UploadRefused as refusal:
            self.errors[asked.key] = str(refusal)
