"""What the desk's forms share."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from onboarding.selectors.kind_choice import KindChoice, kind_labels
from onboarding.services.errors import Refused
from onboarding.taiwan import dates
from onboarding.taiwan.errors import InvalidValue

INVITATION_LABELS = {
    "name": pgettext_lazy("desk", "Name"),
    "email": pgettext_lazy("desk", "E-mail address"),
    "start_date": pgettext_lazy("desk", "Start date"),
    "mobile": pgettext_lazy("desk", "Mobile"),
    "department": pgettext_lazy("desk", "Department"),
    "title": pgettext_lazy("desk", "Job title"),
    "language": gettext_lazy("Language of the letter and mail"),
    "terms": gettext_lazy("Terms in the letter"),
}


class DeskForm(forms.Form):
    template_name = "desk/parts/form.html"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs["label_suffix"] = ""
        super().__init__(*args, **kwargs)

    def accepted(self) -> dict[str, Any]:
        """For a small form that is not shown again: its first error is raised as a refusal."""
        for name, errors in self.errors.items():
            raise Refused(_("%(label)s: %(text)s") % {"label": self[name].label, "text": errors[0]})
        return self.cleaned_data


class KindField(forms.ChoiceField):
    """An employer and a kind of hire in one list. It cleans to their codes, which are blank when none was chosen."""

    def __init__(self, choice: KindChoice, **kwargs: Any) -> None:
        labels = kind_labels(choice.kinds)
        options = [(f"{kind.employer.code}/{kind.code}", labels.get(kind.pk) or kind.label) for kind in choice.kinds]
        if len(choice.employers) == 1:
            label = _("Kind of hire")
        else:
            label = _("Company and kind of hire") if len(options) > len(choice.employers) else _("Company")
            options.insert(0, ("", _("Choose…")))
        super().__init__(choices=options, label=label, initial=options[0][0], required=False, **kwargs)
        self.error_messages["invalid_choice"] = _("What you chose is no longer offered. Check this, and send it again.")
        self.is_a_choice = len(options) > 1

    def clean(self, value: Any) -> dict[str, str]:
        employer, _slash, kind = super().clean(value).partition("/")
        return {"employer": employer, "kind": kind}


class DayField(forms.DateField):
    """The browser's own calendar, which speaks ISO whatever the language."""

    widget = forms.DateInput({"type": "date", "min": "1912-01-01", "max": "2100-12-31"}, "%Y-%m-%d")

    def to_python(self, value: Any) -> Any:
        if not (text := str(value or "").strip()):
            return None
        try:
            return dates.parse_date(text)
        except InvalidValue as error:
            raise forms.ValidationError(str(error)) from None
