import io
import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.utils import translation

from hr_portal.imports import limits, services
from hr_portal.imports.roster import Fault, Roster, Status, roster_read
from onboarding.actors import SYSTEM
from onboarding.services.installation import installation_prepare


class Command(BaseCommand):
    help = "Invites every hire in a CSV or XLSX file, or nobody if the file has errors."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="A path, or - for standard input.")
        parser.add_argument("--dry-run", action="store_true", help="Check the file and invite nobody.")
        parser.add_argument("--json", action="store_true", dest="as_json", help="Print one JSON object.")

    def handle(self, *args: Any, file: str, dry_run: bool, as_json: bool, **options: Any) -> None:
        installation_prepare()
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A console in cp950 cannot print every name.
            sys.stdout.reconfigure(encoding="utf-8" if as_json else None, errors="backslashreplace")
        with translation.override("en"):
            roster = _read(file)
            invited = 0 if dry_run or roster.faults else self._invite(roster)
            if as_json:
                self.stdout.write(json.dumps(_as_data(roster, invited), ensure_ascii=False))
            else:
                self._describe(roster, invited, dry_run)
        if roster.faults:
            sys.exit(1)

    def _invite(self, roster: Roster) -> int:
        staged = services.import_stage(roster=roster, actor=SYSTEM)
        services.import_confirm(import_id=staged.pk)
        for standing in services.import_run(import_id=staged.pk):
            if self.stderr.isatty():
                ending = "\n" if standing.is_done else ""
                self.stderr.write(f"\r{standing.rows_done} / {standing.rows}", style_func=str, ending=ending)
        # Another import may have got to some of them first.
        skipped = set(standing.skipped_rows)
        for row in roster.rows:
            if row.status == Status.NEW and row.number in skipped:
                row.status = Status.HAS_CASE
        return standing.invited

    def _describe(self, roster: Roster, invited: int, dry_run: bool) -> None:
        for row in roster.rows:
            hire, note = row.invitation, "" if row.status == Status.NEW else f"  ({row.status.label})"
            self.stdout.write(f"row {row.number}: {hire.name}  {hire.email}  {hire.start_date}{note}")
        if roster.unread_rows:
            self.stdout.write(f"Taken for a note, a total or a heading: row {', '.join(map(str, roster.unread_rows))}")
        if roster.unread_headings:
            self.stdout.write(f"Columns that are not imported: {', '.join(roster.unread_headings)}")
        for fault in roster.faults:
            column = f", column {fault.column} ({fault.heading})" if fault.column else ""
            self.stderr.write(f"row {fault.row}{column}: {fault.message}" if fault.row else fault.message)
        skipped = _skipped(roster)
        if roster.faults:
            self.stderr.write(f"Errors: {len(roster.faults)}. Nobody was invited.")
        elif dry_run:
            self.stdout.write(f"Would invite {len(roster.rows) - skipped} and skip {skipped}. Nobody was invited.")
        else:
            self.stdout.write(f"Invited {invited}, skipped {skipped}.")


def _read(file: str) -> Roster:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as opened:
            content = opened.read(limits.MOST_BYTES + 1)
    except OSError as error:
        return Roster(faults=[Fault(f"Cannot read {file}: {error.strerror}.")])
    return roster_read(content)


def _skipped(roster: Roster) -> int:
    return sum(row.status != Status.NEW for row in roster.rows)


def _as_data(roster: Roster, invited: int) -> dict[str, Any]:
    return {
        "rows": [
            vars(row.invitation)
            | {"start_date": str(row.invitation.start_date), "row": row.number, "status": row.status}
            for row in roster.rows
        ],
        "errors": [asdict(fault) for fault in roster.faults],
        "invited": invited,
        "skipped": _skipped(roster),
        "unread_rows": roster.unread_rows,
        "unread_columns": roster.unread_headings,
    }
