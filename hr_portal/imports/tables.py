"""Finds the list of hires in a file: its headings, and the lines under them."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from django.utils.translation import gettext as _

from hr_portal.imports import columns, limits
from hr_portal.imports.limits import Unreadable
from hr_portal.imports.lines import Line, Sheet

SEPARATORS = ",\t;|"


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    headings: list[str]
    lines: list[Line]


def find_table(content: bytes) -> Table:
    if len(content) > limits.MOST_BYTES:
        raise limits.too_large()
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable(_("This is an old .xls workbook, or has a password. Save it as XLSX without a password."))
    if content.startswith(b"PK\x03\x04"):
        from hr_portal.imports import workbooks  # openpyxl is slow to import.

        found = _tables(workbooks.sheets(content))
    else:
        text = _decoded(content)
        separator = min(SEPARATORS, key=lambda each: _headings_lacking(text, each))
        found = _tables([Sheet(_text_lines(text, separator))])
    tables = list(islice((table for table in found if table.lines), 2))
    if not tables:
        raise Unreadable(_("There is nobody under the headings. Add a row for each hire."))
    if len(tables) > 1:
        message = _("Sheets “%(first)s” and “%(second)s” both list hires. Put them on one sheet, or hide the other.")
        first, second = (columns.quotable(table.sheet.name or "") for table in tables)
        raise Unreadable(message % {"first": first, "second": second})
    return tables[0]


def _tables(sheets: Iterable[Sheet]) -> Iterator[Table]:
    """One for each sheet that has the headings. It is an error that none has."""
    found, fewest = False, columns.lacking([])
    for sheet in sheets:
        for line in islice(sheet.lines, limits.MOST_LINES_ABOVE_HEADINGS + 1):
            if lacking := columns.lacking(line.cells):
                fewest = min(fewest, lacking, key=len)
                continue
            found = True
            yield Table(sheet, line.cells, _within_limits(sheet.lines))
            break
    if not found:
        message = _(
            "No heading was found for: %(labels)s. Give each column a heading, all in one row, as the template does."
        )
        raise Unreadable(message % {"labels": _(", ").join(column.label for column in fewest)})


def _within_limits(lines: Iterator[Line]) -> list[Line]:
    kept: list[Line] = []
    characters = 0
    for line in lines:
        kept.append(line)
        # A workbook can use one long string in every cell.
        characters += sum(map(len, line.cells))
        if characters > limits.MOST_BYTES:
            raise limits.too_large()
        if len(kept) > limits.MOST_HIRES:
            raise limits.too_many_hires()
    return kept


def _decoded(content: bytes) -> str:
    marked_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if marked_utf16 else ("utf-8-sig", "cp950"):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not text.strip():
            raise Unreadable(_("The file is empty. Choose the file with the list of hires."))
        # A picture, say, or UTF-16 without its mark. Further down, the cell that holds it is named.
        if "\0" not in text.partition("\n")[0]:
            return text
    raise Unreadable(_("This is neither XLSX nor text in a known encoding. Save it as XLSX or as “CSV UTF-8”."))


def _headings_lacking(text: str, separator: str) -> int:
    fewest = len(columns.lacking([]))
    # Under the wrong separator, quotation marks may not pair up.
    with suppress(Unreadable):
        for line in islice(_text_lines(text, separator), limits.MOST_LINES_ABOVE_HEADINGS + 1):
            fewest = min(fewest, len(columns.lacking(line.cells)))
    return fewest


def _text_lines(text: str, separator: str) -> Iterator[Line]:
    # The added blank line comes out as the last row, unless a quotation mark is still open.
    reader = csv.reader(io.StringIO(f"{text}\n\n", newline=""), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(_has_swallowed_a_hire(cell, separator) for cell in cells):
                raise _unclosed_quote(number)
            if line := Line.of(number, cells):
                yield line
    except csv.Error:  # A cell of over 128 KB.
        raise _unclosed_quote(number + 1) from None
    if cells:
        raise _unclosed_quote(number)


def _has_swallowed_a_hire(cell: str, separator: str) -> bool:
    return any("@" in later and later.count(separator) >= 2 for later in cell.splitlines()[1:])


def _unclosed_quote(row: int) -> Unreadable:
    return Unreadable(_("A quotation mark in row %(row)d is never closed. Close it, or remove it.") % {"row": row})
