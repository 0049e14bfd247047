"""Reads the HTML tables that HR systems save under the name of a workbook."""

from collections import defaultdict
from html.parser import HTMLParser

from hr_portal.imports import limits
from hr_portal.imports.lines import Merge, PlainSheet, plain_sheet


def page_sheets(text: str) -> list[PlainSheet]:
    """One sheet, which has the rows of every table in turn, as Excel shows them."""
    parser = _Parser()
    parser.feed(text)
    parser.close()
    rows = {
        row: {column: text for column, parts in cells.items() if (text := _text(parts))}
        for row, cells in parser.rows.items()
    }
    return [plain_sheet("", rows, parser.merges)]


def _text(parts: list[str]) -> str:
    return "\n".join(" ".join(line.split()) for line in "".join(parts).split("\n")).strip()


def _span(value: str | None) -> int:
    return max(int(value), 1) if value and value.isdecimal() else 1


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: dict[int, dict[int, list[str]]] = defaultdict(dict)
        self.merges: list[Merge] = []
        self.row, self.column = -1, 0
        # By column, the last row that a cell further up covers.
        self.covered: dict[int, int] = {}
        self.cell: list[str] | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "tr":
            self.row, self.column, self.cell = self.row + 1, 0, None
        elif tag in ("td", "th"):
            self._start_cell(_span(dict(attrs).get("rowspan")), _span(dict(attrs).get("colspan")))
        elif tag in ("br", "p", "div") and self.cell:
            self.cell.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table"):
            self.cell = None

    def handle_data(self, data: str) -> None:
        if self.cell is not None:
            self.cell.append(data.replace("\n", " "))

    def _start_cell(self, rows: int, columns: int) -> None:
        while self.covered.get(self.column, -2) >= self.row:
            self.column += 1
        self.cell = self.rows[self.row][self.column] = []
        if rows > 1 or columns > 1:
            last_row, end = self.row + rows - 1, min(self.column + columns, limits.MOST_COLUMNS)
            self.merges.append(((self.row, self.column), (last_row, end - 1)))
            self.covered |= dict.fromkeys(range(self.column, end), last_row)
        self.column += columns
