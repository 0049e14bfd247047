"""Lists of invented hires, as files."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl

HEADINGS = ["姓名", "Email", "到職日", "部門", "職稱", "手機"]
MEI = ["王小美", "mei.wang@example.com", "2027-01-04", "產品部", "專員", "0912000333"]
# In cp950 each character of this name ends in the byte of a backslash.
HSU = ["許功蓋", "hsu@example.com", "2027-01-18", "產品部", "", ""]
CLEAN = [HEADINGS, MEI, HSU]


def text(rows=CLEAN, separator=",", encoding="utf-8", newline="\n"):
    return "".join(separator.join(map(str, row)) + newline for row in rows).encode(encoding)


def workbook(rows=CLEAN, edit=lambda book: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([None if cell == "" else cell for cell in row])
    edit(book)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def with_sheet_xml(change):
    packed, content = ZipFile(io.BytesIO(workbook())), io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name in packed.namelist():
            archive.writestr(name, change(packed.read(name)) if name.endswith("sheet1.xml") else packed.read(name))
    return content.getvalue()


def many(count, start_date="116/1/4"):
    return text([HEADINGS, *([f"Hire {chr(65 + n % 26)}", f"hire{n}@example.com", start_date] for n in range(count))])
