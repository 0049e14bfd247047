"""What calamine does not pass on, read from the XML inside a workbook."""

import io
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from xml.etree import ElementTree
from zipfile import ZipFile

from hr_portal.imports import limits
from hr_portal.imports.lines import EPOCH, NO_VALUE, Merge
from hr_portal.spreadsheets import column_letter

_POSITIONS = {column_letter(position): position for position in range(limits.MOST_COLUMNS)}
_REFERENCE = re.compile(r"([A-Z]+)(\d+)")
_ERROR_OR_FORMULA = re.compile(rb"""t=["']e["']|[<:]f[ >/]""")
_SPANNED_DOWN = re.compile(rb"""rows-spanned=["'](?!1["'])""")
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


class Parts:
    """Has nothing to add for a format without the part in question."""

    def __init__(self, archive: ZipFile | None) -> None:
        self.archive = archive
        # Makers differ in letter case and in the slash.
        self.names = {name.replace("\\", "/").lower(): name for name in archive.namelist()} if archive else {}

    def epoch(self) -> str:
        is_1904 = any(each.get("date1904") in ("1", "true") for each in self._all("xl/workbook.xml", "workbookPr"))
        return "1904-01-01" if is_1904 else EPOCH

    def failed_formulas(self, sheet: str) -> Iterator[tuple[int, int, str]]:
        """Row, column and text of each cell of an XLSX sheet that calamine would give as blank."""
        xml = self._read(self._path(sheet))
        if not _ERROR_OR_FORMULA.search(xml):
            return
        for _event, element in ElementTree.iterparse(io.BytesIO(xml)):
            if element.tag.endswith("}row"):
                for cell in element:
                    found = _REFERENCE.fullmatch(cell.get("r", ""))
                    if found and found[1] in _POSITIONS and (text := _failure(cell)):
                        yield int(found[2]) - 1, _POSITIONS[found[1]], text
                element.clear()

    def ods_merges(self, sheet: str) -> Iterator[Merge]:
        if not _SPANNED_DOWN.search(self._read("content.xml")):
            return
        for table in self._all("content.xml", "table"):
            row = 0
            for cells in table.iter(f"{_ODS}table-row") if table.get(f"{_ODS}name") == sheet else ():
                column = 0
                for cell in cells:
                    down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
                    if down > 1 or across > 1:
                        yield (row, column), (row + down - 1, column + across - 1)
                    column += _count(cell, "columns-repeated")
                row += _count(cells, "rows-repeated")

    def _path(self, sheet: str) -> str:
        entries = (each for each in self._all("xl/workbook.xml", "sheet") if each.get("name") == sheet)
        ids = [value for entry in entries for key, value in entry.items() if key.endswith("}id")]
        for link in self._all("xl/_rels/workbook.xml.rels", "Relationship"):
            if link.get("Id") in ids:
                return str(PurePosixPath("/xl", link.get("Target", "").replace("\\", "/")))[1:]
        return ""

    def _all(self, path: str, tag: str) -> list[ElementTree.Element]:
        xml = self._read(path)
        return ElementTree.fromstring(xml).findall(f".//{{*}}{tag}") if xml else []

    def _read(self, path: str) -> bytes:
        name = self.names.get(path.lower())
        return self.archive.read(name) if self.archive and name else b""


def _failure(cell: ElementTree.Element) -> str | None:
    parts = {part.tag.rpartition("}")[2]: part.text for part in cell}
    if cell.get("t") == "e":
        return "#VALUE!"
    # A formula may give empty text, which is saved as such.
    is_saved = parts.get("v") or "is" in parts or ("v" in parts and cell.get("t") == "str")
    return NO_VALUE if "f" in parts and not is_saved else None


def _count(element: ElementTree.Element, what: str) -> int:
    return int(element.get(f"{_ODS}number-{what}", 1))
