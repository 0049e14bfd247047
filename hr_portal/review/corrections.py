"""The forms in which HR corrects an answer. They only carry text: the services read and judge it."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from hr_portal.clearance import Clearance
from hr_portal.forms import DeskForm
from onboarding.schema import Choice, Field, File, MultiChoice, Problem, Repeater, Sensitivity, YesNo
from onboarding.schema.conditions import Scope
from onboarding.selectors.answers import CaseFile
from onboarding.services.editing import new_row_id


class CorrectionForm(DeskForm):
    """For one answer, or for the cells of the row `row_id`."""

    def __init__(self, fields: Sequence[Field], scope: Scope, *, row_id: str = "", data: QueryDict | None = None):
        super().__init__(data, prefix=row_id or None)
        self.row_id = row_id
        self.is_new = all(scope.get(field.key) is None for field in fields)
        self.fields.update({field.key: _input(field, scope) for field in fields})
        typed = (field.initial for field in self.fields.values() if isinstance(field, forms.CharField))
        self.caption = next(filter(None, typed), "")

    def changes(self) -> Mapping[str, Any]:
        """Only what HR touched, so that the rest keeps its author. A secret left blank stays as it is."""
        return {key: self.cleaned_data[key] for key in self.changed_data}

    def add_problems(self, problems: Sequence[Problem]) -> None:
        for problem in problems:
            key = problem.cell or problem.key
            self.add_error(key if key in self.fields else None, problem.message)


def correction_forms(file: CaseFile, field: Field, clearance: Clearance, posted: QueryDict) -> list[CorrectionForm]:
    """One for an answer, none for a file, and for a list one a row and one to add a row. What was posted is bound."""
    answers = file.stored.answers
    if isinstance(field, File):
        return []
    if not isinstance(field, Repeater):
        return [CorrectionForm([field], answers, data=posted or None)]
    rows = dict(zip(file.stored.row_ids.get(field.key, []), answers.get(field.key, []), strict=True))
    posted_row = posted.get("row", "")
    if len(rows) < field.max_rows:
        rows[posted_row if posted_row and posted_row not in rows else new_row_id()] = {}
    cells = clearance.cells(field)
    return [
        CorrectionForm(cells, field.scope(row, answers), row_id=row_id, data=posted if row_id == posted_row else None)
        for row_id, row in rows.items()
    ]


def _input(field: Field, scope: Scope) -> forms.Field:
    value = scope.get(field.key)
    common: dict[str, Any] = {"label": field.label, "required": False, "help_text": field.hint_text}
    if isinstance(field, MultiChoice):
        widget = forms.CheckboxSelectMultiple
        return forms.MultipleChoiceField(choices=field.choices(scope), initial=value, widget=widget, **common)
    if isinstance(field, Choice | YesNo):
        chosen = {True: "yes", False: "no"}.get(value, value)  # type: ignore[arg-type]
        return forms.ChoiceField(choices=[("", "—"), *field.choices(scope)], initial=chosen, **common)
    if field.sensitivity == Sensitivity.SECRET and value is not None:
        common["help_text"] = _("Now %(masked)s. Type the whole new value, or leave it blank to keep this one.") % {
            "masked": field.masked(value)
        }
        value = None
    return forms.CharField(initial=value, widget=forms.TextInput({"autocomplete": "off"}), **common)
