"""Narrowing a page to one employer, for a user who has several."""

from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from onboarding.models.actors import Actor
from onboarding.models.employer import name_in_use
from onboarding.policy import Action, employers_of


class EmployerSelect(forms.Select):
    def render(self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None) -> SafeString:
        """Without Django's two templates for each option, which with twenty employers take a tenth of a page's time."""
        options = ((code, " selected" * (code == value), label) for code, label in self.choices)
        return format_html(
            "<select{}>{}</select>",
            flatatt({"name": name, **self.build_attrs(self.attrs, attrs)}),
            format_html_join("", '<option value="{}"{}>{}</option>', options),
        )


def employer_filter(
    actor: Actor, *, required: bool = False, prompt: str = "", action: Action | None = None
) -> dict[str, forms.Field]:
    """To add to a form's fields. It cleans to an Employer, and is left out where there is nothing to choose.

    A required one starts at the first employer, unless it has a `prompt`.
    """
    employers = employers_of(actor, action)
    options = [(code, name_in_use(name)) for code, name in employers.values_list("code", "entered_name")]
    if len(options) < 2:
        return {}
    label, blank = pgettext("filter", "Employer"), prompt if required else _("Any")
    field = forms.ModelChoiceField(employers, to_field_name="code", label=label, required=required)
    field.widget = EmployerSelect(choices=[("", blank), *options] if blank else options)
    return {"employer": field}
