from django.apps import AppConfig
from django.core.exceptions import ImproperlyConfigured
from django.db.models.signals import post_delete, pre_delete, pre_migrate
from django.utils.translation import gettext_lazy as _


class BackupsConfig(AppConfig):
    name = "onboarding.backups"
    verbose_name = _("Backups")

    def ready(self) -> None:
        from onboarding.backups import revocations
        from onboarding.backups.key_holders import announce_key
        from onboarding.services import signals

        announce_key()
        pre_migrate.connect(_refuse_after_a_killed_restore, sender=self)
        pre_migrate.connect(_back_up_first, sender=self)
        signals.installation_beginning.connect(_refuse_after_a_killed_restore)
        signals.installation_prepared.connect(_finish_any_restore)
        signals.credentials_ended.connect(revocations.on_credentials_ended)
        signals.secrets_ended.connect(revocations.on_secrets_ended)
        post_delete.connect(revocations.on_key_deleted, sender="integrations.ApiKey")
        pre_delete.connect(revocations.on_pin_deleting, sender="web.Pin")
        post_delete.connect(revocations.on_recovery_key_deleted, sender="backups.RecoveryKey")


def _back_up_first(plan: list[tuple[object, bool]], **_signal: object) -> None:
    """Whichever command migrates. Data that is being restored has its backup."""
    from onboarding.backups.folder import restore_note

    if plan and not restore_note().exists():
        from onboarding.backups.daily import backup_before_upgrade

        backup_before_upgrade([str(migration) for migration, _backwards in plan])


def _refuse_after_a_killed_restore(**_signal: object) -> None:
    """An empty installation would pass for the restored one."""
    from onboarding.backups.folder import restore_note
    from onboarding.services import empty_database

    if restore_note().exists() and empty_database.is_empty():
        raise ImproperlyConfigured(
            f"A restore was cut short. Run `restore` again, or delete {restore_note()} to start with no data."
        )


def _finish_any_restore(**_signal: object) -> None:
    from onboarding.backups.folder import restore_note

    if restore_note().exists():
        # Not at every start of a process: it brings in erasure, and all that erasure needs.
        from onboarding.backups.recovering import restore_finish

        restore_finish()
