import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, BinaryIO

from django.core.management.base import CommandError, CommandParser
from django.utils import translation

from hr_portal.exports.formats import Format
from hr_portal.exports.layout_files import format_of
from hr_portal.exports.lists import ListExport
from onboarding.management.base import OperatorCommand
from onboarding.models import State
from onboarding.models.actors import SYSTEM, Actor, Reach
from onboarding.selectors.kind_choice import KindChoice, NotOffered
from onboarding.selectors.layout_lists import LayoutList, layouts_for
from onboarding.selectors.list_previews import Preview, list_preview
from onboarding.selectors.lists import CaseList
from onboarding.services.installation import installation_prepare


class Command(OperatorCommand):
    help = "Writes the answers of every case, restricted ones too, decrypted, or the file of one of HR's layouts."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", choices=Format.values, help="Required, unless --layout is given.")
        parser.add_argument("--layout", metavar="NAME", help="A layout that HR made. It takes approved cases.")
        parser.add_argument("--since-last", action="store_true", help="Only those who are new or changed in --layout.")
        parser.add_argument("--trial", action="store_true", help="Do not count this as an export of --layout.")
        parser.add_argument("--state", choices=State.values, help="Only the cases in this state.")
        parser.add_argument("--employer", metavar="CODE", help="Only this employer's cases. The default is all.")
        parser.add_argument("--output", metavar="FILE", help="The default is standard output.")
        parser.add_argument("--labels", action="store_true", help="In csv and xlsx, labels in place of keys.")

    def handle(self, *args: Any, output: str | None, labels: bool, trial: bool, **options: Any) -> None:
        if options["layout"] is None and (options["since_last"] or trial or not options["format"]):
            raise CommandError("Give --format or --layout. --since-last and --trial go with --layout.")
        installation_prepare()
        with translation.override("en"):
            actor, state = _actor(options["employer"]), options["state"]
            if options["layout"] is None:
                cases, format = CaseList(actor=actor, state=state or ""), Format(options["format"])
            else:
                cases = _layout_list(actor, options["layout"], state or State.APPROVED, options["since_last"])
                if options["format"] not in (None, format := format_of(cases.saved)) or labels:
                    raise CommandError("The layout has its own format and headings. Leave out --format and --labels.")
            if format == Format.XLSX and not output and self.stdout.isatty():
                raise CommandError("A workbook cannot be shown in a terminal. Give --output FILE.")
            preview = list_preview(cases)
        self._tell(preview)
        total = preview.included
        export = ListExport(cases=cases, count=total, format=format, in_words=labels, trial=trial)

        def show_progress(done: int) -> None:
            if output and self.stderr.isatty():
                self.stderr.write(f"\r{done} / {total}", style_func=str, ending="\n" if done >= total else "")

        try:
            with self._writer(output) as write:
                for piece in export.start(show_progress):
                    write(piece)
        except BrokenPipeError:
            # The reader, such as head, has seen enough. Python would otherwise complain as it flushes on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        except OSError as error:
            raise CommandError(f"Cannot write {output or 'to standard output'}: {error.strerror}.") from None

    def _tell(self, preview: Preview) -> None:
        """By number and not by name, since standard error often ends up in a log."""
        for heading, groups in (("Left out", preview.left_out), ("Included with a note", preview.noted)):
            for group in groups:
                numbers = [str(case.pk) for case in group.cases] + ["..."] * (group.count > len(group.cases))
                line = f"{heading} ({group.count}): {group.label}. Case numbers: {', '.join(numbers)}"
                self.stderr.write(line, style_func=str)

    @contextmanager
    def _writer(self, path: str | None) -> Iterator[Callable[[bytes], object]]:
        """Of bytes, whatever the console's encoding. A new file is its owner's alone."""
        if path and path != "-":
            with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                yield partial(_write_through, file)
        elif buffer := getattr(self.stdout, "buffer", None):
            yield partial(_write_through, buffer)
        else:  # call_command() was given a StringIO.
            yield lambda piece: self.stdout.write(piece.decode(), ending="")


def _write_through(file: BinaryIO, piece: bytes) -> None:
    """A full disk or a closed pipe must show before the export counts."""
    file.write(piece)
    file.flush()


def _layout_list(actor: Actor, name: str, state: str, since_last: bool) -> LayoutList:
    found = list(layouts_for(actor).filter(name=name))
    if not found:
        known = ", ".join(dict.fromkeys(layout.name for layout in layouts_for(actor))) or "none"
        raise CommandError(f"--layout: There is no “{name}”. The layouts are: {known}.")
    if len(found) > 1:
        codes = ", ".join(layout.employer.code for layout in found)
        raise CommandError(f"--layout: Several employers have “{name}”. Give --employer, one of: {codes}.")
    cases = LayoutList.of(found[0], actor=actor, state=state, since_last=since_last)
    if cases.barrier:
        raise CommandError(f"--layout: {cases.barrier}")
    if cases.approved_only and state != State.APPROVED:
        raise CommandError("--state: This layout has the salary account, so it takes approved cases only.")
    return cases


def _actor(employer: str | None) -> Actor:
    """For one employer, it sees what that one's own staff would."""
    if employer is None:
        return SYSTEM
    try:
        return replace(SYSTEM, reach=Reach(employers={KindChoice(SYSTEM).employer(employer).pk: ()}))
    except NotOffered as error:
        raise CommandError(f"--employer: {error}") from None
