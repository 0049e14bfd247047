"""Reads the visible sheets of an XLSX workbook as text."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count, pairwise
from typing import Any
from zipfile import ZipFile

from django.utils.translation import gettext as _
from openpyxl import load_workbook
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from hr_portal.imports import limits
from hr_portal.imports.limits import Unreadable
from hr_portal.imports.lines import Line, Sheet

# Real sheets pack about ten to one.
MOST_PACKING = 100
ALWAYS_UNPACKED_BYTES = 1024 * 1024
# Two full sheets. Blank rows count, since openpyxl walks through them all to reach a stray cell at the bottom.
MOST_ROWS = 2 * 1_048_576

_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,2}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_ROW_NUMBER = re.compile(rb'<row r="(\d+)"')

# They are about features that openpyxl would drop on saving, and some would put a cell's value in the log.
warnings.filterwarnings("ignore", module="openpyxl")


def sheets(content: bytes) -> Iterator[Sheet]:
    with _reading():
        archive = ZipFile(io.BytesIO(content))
        _refuse_bomb(archive, len(content))
        workbook = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    rows_seen = count(1)
    for sheet in workbook.worksheets:
        if sheet.sheet_state == "visible":
            yield Sheet(_lines(sheet, archive, rows_seen), sheet.title, workbook.epoch.date())


def _refuse_bomb(archive: ZipFile, packed: int) -> None:
    """The stated sizes can be trusted, because zipfile stops reading at them."""
    unpacked = sum(member.file_size for member in archive.infolist())
    if unpacked > min(limits.MOST_UNPACKED_BYTES, ALWAYS_UNPACKED_BYTES + MOST_PACKING * packed):
        raise _too_large_unpacked()


def _too_large_unpacked() -> Unreadable:
    return Unreadable(_("The workbook is too large once unpacked. Copy just the list of hires into a new file."))


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except Unreadable:
        raise
    except Exception:  # A damaged workbook raises whatever zipfile, zlib, the XML parser or openpyxl trips on.
        raise Unreadable(_("This is not an XLSX workbook, or it is damaged. Open it, and save it as XLSX.")) from None


def _lines(sheet: Any, archive: ZipFile, rows_seen: Iterator[int]) -> Iterator[Line]:
    with _reading():
        # Some programs state a wrong size, and openpyxl would stop there.
        sheet.reset_dimensions()
        xml = archive.read(sheet._worksheet_path)
        if any(int(later) <= int(earlier) for earlier, later in pairwise(_ROW_NUMBER.findall(xml))):
            raise ValueError("openpyxl would drop the rows that are out of order.")
        merges = _merges(xml)
        above: dict[int, tuple[str, int]] = {}
        rows = sheet.iter_rows(max_col=limits.MOST_COLUMNS, values_only=True)
        for number, values in enumerate(rows, 1):
            if next(rows_seen) > MOST_ROWS:
                raise _too_large_unpacked()
            if values.count(None) == len(values):
                continue
            cells = ["" if value is None else _text(value) for value in values]
            # A department or a date that is merged down several rows belongs to each.
            above |= {column: (cells[column], last) for column, last in merges.get(number, {}).items()}
            for column, (text, last) in above.items():
                if number <= last:
                    cells[column] = text
            while cells and not cells[-1]:
                cells.pop()
            if line := Line.of(number, cells):
                yield line


def _merges(xml: bytes) -> dict[int, dict[int, int]]:
    """By first row and column, the last row of each merged range. openpyxl's streaming reader skips them."""
    merges: dict[int, dict[int, int]] = {}
    for reference in _MERGED.findall(xml):
        column, first, _last_column, last = (bound or 0 for bound in range_boundaries(reference.decode()))
        if 0 < column <= limits.MOST_COLUMNS:
            merges.setdefault(first, {})[column - 1] = last
    return merges


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return unescape(str(value))
