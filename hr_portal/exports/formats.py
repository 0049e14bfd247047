"""The formats of an export. Each is written piece by piece, so that its size does not matter."""

import csv
import io
import json
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from django.db import models

from hr_portal.exports import xlsx

PIECE_BYTES = 64 * 1024
FORMULA_SIGNS = ("=", "+", "-", "@")


class Format(models.TextChoices):
    XLSX = "xlsx", "Excel (XLSX)"
    CSV = "csv", "CSV"
    JSONL = "jsonl", "JSON Lines"

    @property
    def media_type(self) -> str:
        return {
            "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
            "csv": "text/csv; charset=utf-8",
            "jsonl": "application/jsonl; charset=utf-8",
        }[self.value]


def write_table(format: Format, title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[bytes]:
    return xlsx.write(title, headings, rows) if format == Format.XLSX else _pieces(_csv_lines(headings, rows))


def write_json_lines(objects: Iterable[dict[str, Any]]) -> Iterator[bytes]:
    return _pieces(json.dumps(data, ensure_ascii=False) + "\n" for data in objects)


def _csv_lines(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    # Without the mark, Excel in Taiwan reads the file as cp950.
    yield "\N{BYTE ORDER MARK}"
    for row in chain([headings], rows):
        line = io.StringIO()
        csv.writer(line).writerow([cell and _defused(cell) for cell in row])
        yield line.getvalue()


def _defused(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell. Chinese Excel takes full-width signs too."""
    return f"'{cell}" if unicodedata.normalize("NFKC", cell.lstrip()[:1]) in FORMULA_SIGNS else cell


def _pieces(lines: Iterable[str]) -> Iterator[bytes]:
    piece = bytearray()
    for line in lines:
        piece += line.encode()
        if len(piece) >= PIECE_BYTES:
            yield bytes(piece)
            piece.clear()
    yield bytes(piece)
