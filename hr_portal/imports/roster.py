"""Reads a list of hires into invitations, with every fault by row and column."""

import re
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from hr_portal.imports import columns
from hr_portal.imports.limits import Unreadable
from hr_portal.imports.lines import Line
from hr_portal.imports.tables import Table, find_table
from hr_portal.spreadsheets import column_letter
from onboarding.services.invitations import InvalidInvitation, Invitation, emails_with_open_case, invitation_read
from onboarding.taiwan import dates
from onboarding.taiwan.errors import InvalidValue
from onboarding.taiwan.text import fold

# Further off, a start date is a slip: 27/1/4 is 1938 in the ROC calendar.
MOST_YEARS_AWAY = 10
EMAILS_A_QUERY = 500

_NOTHING = re.compile(r"[-—–]+|n/?a|null|none|nan|\\n|無|未定|tbd", re.IGNORECASE)
_FAILED_FORMULA = re.compile(r"#(n/a|ref!|value!|name\?|div/0!|num!|null!|#+)", re.IGNORECASE)
# How other programs keep a spreadsheet from changing a value: ="0912…" or '0912….
_SHIELDED = re.compile(r"""="(.*)"|'([-+=@\d].*)""")
_DAY_NUMBER = re.compile(r"([3-6]\d{4})([.,]\d+)?")
_REMARK = re.compile(
    r"[#※*(]|(合計|總計|小計|共計?\s*\d|以上|以下空白|備註|註|說明|製表|列印|(grand |sub)?total\b|notes?\b)",
    re.IGNORECASE,
)
_LANGUAGES = {
    **dict.fromkeys(("zh-hant", "zh-tw", "zh", "中文", "繁體中文", "繁中", "chinese"), "zh-hant"),
    **dict.fromkeys(("en", "英文", "英語", "english"), "en"),
}


class Status(models.TextChoices):
    NEW = "new", gettext_lazy("To be invited")
    HAS_CASE = "has_case", gettext_lazy("Skipped: has an open case")
    REPEATED = "repeated", gettext_lazy("Skipped: listed twice")


@dataclass(slots=True)
class Row:
    number: int
    invitation: Invitation
    status: Status = Status.NEW


@dataclass(frozen=True)
class Fault:
    """Its message never repeats the value. A fault of the whole file has no row."""

    message: str
    row: int | None = None
    column: str | None = None
    heading: str | None = None


@dataclass
class Roster:
    rows: list[Row] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    # What was passed over, so that HR can tell if it should not have been.
    unread_headings: list[str] = field(default_factory=list)
    unread_rows: list[int] = field(default_factory=list)


def roster_read(content: bytes) -> Roster:
    """Writes nothing."""
    try:
        roster = _Reader(find_table(content)).read()
    except Unreadable as error:
        return Roster(faults=[Fault(str(error))])
    for start in range(0, len(roster.rows), EMAILS_A_QUERY):
        mark_existing(roster.rows[start : start + EMAILS_A_QUERY])
    return roster


def mark_existing(rows: list[Row]) -> None:
    taken = emails_with_open_case([row.invitation.email for row in rows])
    for row in rows:
        if row.status == Status.NEW and row.invitation.email.lower() in taken:
            row.status = Status.HAS_CASE


class _Reader:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.positions = columns.positions(table.headings)
        self.by_email: dict[str, Row] = {}
        self.headings = [columns.quotable(heading) for heading in table.headings]
        unread = [text for at, text in enumerate(self.headings) if text and at not in self.positions.values()]
        self.roster = Roster(unread_headings=unread)

    def read(self) -> Roster:
        for line in self.table.lines:
            if self._is_no_hire(line):
                self._refuse_other_headings(line)
                self.roster.unread_rows.append(line.number)
            elif self.table.sheet.name is None and any(line.cells[len(self.headings) :]):
                message = _(
                    "This row has more cells than there are headings. Put a value that holds a comma in quotes."
                )
                self.roster.faults.append(Fault(message, line.number))
            elif invitation := self._invitation(line):
                self._add(Row(line.number, invitation))
        if not self.roster.rows and not self.roster.faults:
            self.roster.faults.append(Fault(_("There is nobody under the headings. Add a row for each hire.")))
        return self.roster

    def _is_no_hire(self, line: Line) -> bool:
        """The headings again, a total, a note, a rule, or a row that has been numbered and left empty."""
        if any("@" in cell for cell in line.cells) or _start_date(typed := self._typed(line)):
            return False
        first = fold(next(filter(None, line.cells))[: columns.LONGEST_HEADING])
        is_rule = not any(map(str.isalnum, "".join(line.cells)))
        is_numbered = first.isdigit() and not any(typed.values())
        return is_rule or is_numbered or bool(_REMARK.match(first)) or not columns.lacking(line.cells)

    def _refuse_other_headings(self, line: Line) -> None:
        """A second list pasted under the first would be read by the first one's columns."""
        if columns.lacking(line.cells):
            return
        for name, at in columns.positions(line.cells).items():
            if any((name == first) != (at == first_at) for first, first_at in self.positions.items()):
                message = _("The headings in row %(row)d differ from those above. Give both lists the same columns.")
                raise Unreadable(message % {"row": line.number})

    def _invitation(self, line: Line) -> Invitation | None:
        typed = self._typed(line)
        errors: dict[str, str] = {}
        invitation = None
        try:
            invitation = invitation_read(typed)
        except InvalidInvitation as error:
            errors = error.errors
        start_date = invitation.start_date if invitation else _start_date(typed)
        if start_date and abs(start_date.year - dates.today().year) > MOST_YEARS_AWAY:
            message = _("This is over %(limit)d years from now. Write the year in full: two digits mean an ROC year.")
            errors["start_date"] = message % {"limit": MOST_YEARS_AWAY}
        for name, text in typed.items():
            if _FAILED_FORMULA.fullmatch(text):
                errors[name] = _("The cell shows a spreadsheet's error in place of a value. Type the value in.")
        for name in sorted(errors, key=self.positions.__getitem__):
            self._fault(line.number, name, errors[name])
        return None if errors else invitation

    def _typed(self, line: Line) -> dict[str, str]:
        cells = line.cells
        return {name: self._as_typed(name, cells[at]) for name, at in self.positions.items() if at < len(cells)}

    def _as_typed(self, name: str, text: str) -> str:
        """Undoes what spreadsheets and exports do to a value."""
        if shielded := _SHIELDED.fullmatch(text):
            text = shielded[1] or shielded[2] or ""
        if name != "name" and _NOTHING.fullmatch(text):
            return ""
        if name == "start_date" and (days := _DAY_NUMBER.fullmatch(text)):
            return str(self.table.sheet.epoch + timedelta(int(days[1])))
        return _LANGUAGES.get(text.lower(), text) if name == "language" else text

    def _add(self, row: Row) -> None:
        first = self.by_email.setdefault(row.invitation.email.lower(), row)
        if first.invitation != row.invitation:
            message = _("Row %(row)d has the same address, with other details. Correct or remove one of the two.")
            self._fault(row.number, "email", message % {"row": first.number})
            return
        if first is not row:
            row.status = Status.REPEATED
        self.roster.rows.append(row)

    def _fault(self, row: int, name: str, message: str) -> None:
        position = self.positions[name]
        self.roster.faults.append(Fault(message, row, column_letter(position), self.headings[position]))


def _start_date(typed: dict[str, str]) -> date | None:
    try:
        return dates.parse_date(typed.get("start_date", ""))
    except InvalidValue:
        return None
