from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from hr_portal.exports.formats import Format
from hr_portal.exports.lists import ALL_ANSWERS, ListExport
from hr_portal.exports.selection import NOT_WITHDRAWN, Selection
from onboarding.models import State
from onboarding.schema import Layout, Purpose
from onboarding.services.errors import Refused, one_line

LONGEST_PURPOSE = 30


class DayInput(forms.DateInput):
    input_type = "date"


class ListForm(forms.Form):
    state = forms.ChoiceField(
        label=pgettext_lazy("export", "State"), choices=[("", _("Any state")), *State.choices], required=False
    )
    format = forms.ChoiceField(label=pgettext_lazy("export", "Format"), choices=Format.choices)
    starts_from = forms.DateField(label=_("Starting on or after"), required=False, widget=DayInput)
    starts_until = forms.DateField(label=_("Starting on or before"), required=False, widget=DayInput)
    key = forms.UUIDField(required=False, widget=forms.HiddenInput)

    def __init__(self, layout: Layout | None, data: Any = None) -> None:
        self.layout = layout
        self.name = layout.purpose.value if layout else ALL_ANSWERS
        initial = {"state": State.APPROVED if layout else ""}
        super().__init__(data, auto_id=f"{self.name}_%s", initial=initial, label_suffix="")
        if layout:
            # Insurance is filed on the start day, approved or not, but never for somebody who did not come.
            states = [(State.APPROVED, State.APPROVED.label), (NOT_WITHDRAWN, _("All but withdrawn"))]
            tables = [choice for choice in Format.choices if choice[0] != Format.JSONL]
            for name, choices in (("state", states), ("format", tables)):
                self.fields[name] = forms.ChoiceField(label=self.fields[name].label, choices=choices)
        self.fields["state"].disabled = self.name == Purpose.PAYROLL

    @property
    def selection(self) -> Selection:
        return Selection(*(self.cleaned_data[name] for name in ("state", "starts_from", "starts_until")))

    def clean(self) -> None:
        if not self.errors and not self.selection.cases().exists():
            raise forms.ValidationError(_("No case matches, so there is nothing to export. Check the state and dates."))

    def export(self, *, restricted: bool) -> ListExport:
        format = Format(self.cleaned_data["format"])
        return ListExport(
            format=format, selection=self.selection, layout=self.layout, restricted=restricted, in_words=True
        )


class ZipForm(forms.Form):
    purpose = forms.CharField(
        label=_("What the ID copies are for"), max_length=LONGEST_PURPOSE, initial=_("Onboarding and insurance")
    )

    def clean_purpose(self) -> str:
        try:
            if purpose := one_line(self.cleaned_data["purpose"]):
                return purpose
        except Refused as error:
            raise forms.ValidationError(str(error)) from None
        raise forms.ValidationError(self.fields["purpose"].error_messages["required"])
