from django.apps import AppConfig


class KeepingConfig(AppConfig):
    name = "onboarding.keeping"

    def ready(self) -> None:
        from onboarding.jobs import run_every
        from onboarding.keeping.keys.holders import announce_key
        from onboarding.keeping.orphans import orphans_sweep
        from onboarding.keeping.retention.remains import remains_clear
        from onboarding.keeping.retention.schedule import erase_expired_for_a_while

        announce_key()
        run_every(60, erase_expired_for_a_while)
        run_every(60, orphans_sweep)
        run_every(1, remains_clear)
