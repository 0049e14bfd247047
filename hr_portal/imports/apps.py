from django.apps import AppConfig


class ImportsConfig(AppConfig):
    name = "hr_portal.imports"
    label = "imports"

    def ready(self) -> None:
        from hr_portal.imports.services import imports_sweep
        from onboarding.jobs import run_every

        run_every(2, imports_sweep)
