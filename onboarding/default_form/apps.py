from django.apps import AppConfig


class FormConfig(AppConfig):
    # Neither names this folder, so a copy of it works unchanged under any name.
    name = str(__package__)
    label = "form"
