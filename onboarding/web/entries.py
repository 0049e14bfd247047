"""What a page of questions posts.

Beside each input `name` the page holds `was:name`, the value that it was drawn with. Only an input that differs is
written, so a page never overwrites what the hire did not touch, with or without JavaScript. A row's input is named
`key.row_id.cell`. No form key has a colon, so the page's own inputs never clash with one.
"""

import re
from dataclasses import dataclass, field
from typing import Any

from django.http import QueryDict

from onboarding.schema import Field, MultiChoice, Repeater

ROW_ID = re.compile(r"[A-Za-z0-9]{1,32}")


def cell_name(repeater: Repeater, row_id: str, cell: Field) -> str:
    return f"{repeater.key}.{row_id}.{cell.key}"


def whole_number(text: str) -> int:
    """A posted id or revision. Anything else is 0, which is neither."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 18 else 0


def as_text(value: Any) -> str:
    """A stored answer as its input holds it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "\t".join(value) if isinstance(value, list) else value or ""


@dataclass(frozen=True)
class Entries:
    data: QueryDict = field(default_factory=QueryDict)

    def typed(self, name: str) -> str:
        return as_text(self.data.getlist(name))

    def was(self, name: str) -> str:
        return self.data.get(f"was:{name}", "")

    def changed(self, name: str) -> bool:
        return self.typed(name) not in (self.was(name), self.data.get(f"suggested:{name}"))

    def takes_suggestion(self, name: str) -> bool:
        return self.typed(name) == self.data.get(f"suggested:{name}")

    def on_page(self, name: str) -> bool:
        return f"was:{name}" in self.data

    def raw(self, name: str, asked: Field) -> Any:
        """For the services, which take None to clear an answer."""
        if not self.typed(name).strip():
            return None
        return self.data.getlist(name) if isinstance(asked, MultiChoice) else self.typed(name)

    def row_ids(self, repeater: Repeater) -> list[str]:
        """The rows on the page, of which blank ones are stored nowhere else."""
        ids = dict.fromkeys(self.data.getlist(f"rows:{repeater.key}"))
        return [row_id for row_id in ids if ROW_ID.fullmatch(row_id)][: 2 * repeater.max_rows]

    def stands_by(self, key: str) -> bool:
        """The hire says that a returned answer is right as it is."""
        return f"keep:{key}" in self.data

    def is_typing(self, name: str) -> bool:
        return self.data.get("page:typing") == name

    def marked_missing(self, name: str) -> bool:
        """The hire has tried to go on without it, now or earlier."""
        return f"missed:{name}" in self.data or (self.pressed("continue") is not None and self.on_page(name))

    def upload_error(self, key: str) -> str:
        """An earlier upload's error, which stays on the page until the hire tries again or goes on."""
        return "" if self.pressed("continue") is not None else self.data.get(f"refused:{key}", "")[:500]

    def pressed(self, verb: str) -> list[str] | None:
        """The words after `verb` in the value of the button that was pressed."""
        first, *rest = self.data.get("page:do", "").split(" ")
        return rest if first == verb else None
