from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy


class A2AConfig(AppConfig):
    name = "a2a_api"
    verbose_name = gettext_lazy("AI assistant connections")

    def ready(self) -> None:
        import_module("a2a_api.tasks.receivers")
