from collections.abc import Iterator
from itertools import islice
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from hr_portal.imports.columns import CHOOSABLE
from hr_portal.imports.headings import quotable
from hr_portal.imports.tables import Table
from hr_portal.spreadsheets import column_letter

SAMPLES = 3


class UploadForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("List of hires (Excel, ODS or CSV)"),
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".xlsx,.xlsm,.xls,.ods,.csv,.tsv,.txt,.htm,.html"}),
    )


class ColumnsForm(forms.Form):
    """What each of the file's columns is taken for. A field's name is its letter."""

    def __init__(self, table: Table, positions: dict[str, int], data: QueryDict | None = None) -> None:
        super().__init__(data, initial={column_letter(at): name for name, at in positions.items()})
        self.table = table
        self.used = [at for at, heading in enumerate(table.headings) if heading or self._samples(at)]
        choices = [("", _("Not imported")), *((name, column.label) for name, column in CHOOSABLE.items())]
        for at in self.used:
            self.fields[column_letter(at)] = forms.ChoiceField(
                label=table.headings[at], choices=choices, required=False
            )

    def columns(self) -> Iterator[tuple[forms.BoundField, list[str]]]:
        return ((self[column_letter(at)], self._samples(at)) for at in self.used)

    def clean(self) -> dict[str, Any]:
        self.positions: dict[str, int] = {}
        for at in self.used:
            name = self.cleaned_data.get(column_letter(at))
            if name and (first := self.positions.setdefault(name, at)) != at:
                message = _("Column %(first)s is taken for this too. Choose one of them.")
                self.add_error(column_letter(at), message % {"first": column_letter(first)})
        return self.cleaned_data

    def _samples(self, position: int) -> list[str]:
        values = filter(None, (line.cell(position) for line in self.table.lines))
        return [quotable(value) for value in islice(values, SAMPLES)]
