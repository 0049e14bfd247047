from functools import cache
from importlib import import_module

from django.apps import apps

from onboarding.schema.form import Form

# The form app is found by this label, so an employer's own can stand in for the default.
FORM_LABEL = "form"


@cache
def current_form() -> Form:
    form: Form = import_module(f"{apps.get_app_config(FORM_LABEL).name}.form_schema").FORM
    return form
