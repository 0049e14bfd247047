from django.apps import AppConfig
from django.utils.translation import gettext_lazy


class A2AConfig(AppConfig):
    name = "a2a_api"
    verbose_name = gettext_lazy("AI assistant connections")
