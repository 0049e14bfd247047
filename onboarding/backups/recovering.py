"""What comes before a restore, finding the backup and its keys, and what must follow one."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from onboarding.backups import archive, folder
from onboarding.backups.models import RecoveryKey, Series
from onboarding.backups.numbering import lost_numbers_skip
from onboarding.backups.revoking_again import revocations_repeat
from onboarding.crypto.keyfiles import replacing
from onboarding.crypto.keys import key_file, key_secrets
from onboarding.integrations.feed import updates_publish
from onboarding.lib.transactions import write_transaction
from onboarding.mail.models import Outbox
from onboarding.retention.ledger import ledgers_read
from onboarding.retention.repeating import erasures_repeat
from onboarding.services import empty_database
from onboarding.services.errors import Refused
from onboarding.services.signals import restored


def backup_find(path: Path, recovery_key: str = "") -> Path:
    """In a folder, the newest backup of the installation whose keys we have. Never an older one unasked."""
    if not path.is_dir():
        return path
    if not (newest := folder.newest_of_each(path)):
        raise Refused(f"There is no automatic backup in {path}. Name a backup's file or folder.")
    for backup in newest:
        if archive.keys_within(backup, recovery_key) if recovery_key else archive.opens_with_our_keys(backup):
            return backup
    raise Refused(
        f"{newest[0]} does not open with {'this recovery key' if recovery_key else 'the keys that are here'}. "
        "Check the key, give one with --recovery-key-file, or name an earlier backup."
    )


def keys_recover(path: Path, recovery_key: str) -> None:
    """Puts the backup's keys in the data folder. A data key that is there already is kept behind them."""
    if not (keys := archive.keys_within(path, recovery_key)):
        raise Refused("This recovery key does not open this backup. Check it letter by letter.")
    if settings.BAODAO_KEYS:
        if not set(keys.data) <= set(settings.BAODAO_KEYS):
            raise Refused(f"BAODAO_KEYS lacks this backup's keys. Unset it, and they are put in {key_file()}.")
        return
    key_file().parent.mkdir(mode=0o700, exist_ok=True)
    data_keys = dict.fromkeys([*keys.data, *key_secrets()])
    for target, secrets in ((key_file(), data_keys), (key_file().with_name("secret_key"), [keys.secret])):
        with replacing(target) as file:
            file.write("".join(f"{secret}\n" for secret in secrets).encode())


def ledger_for(path: Path) -> set[str] | None:
    """An entry fits no other installation's case, so every ledger nearby is read."""
    return ledgers_read({settings.BAODAO_BACKUP_DIR, *path.resolve().parents[:2]})


@contextmanager
def unfinished(ledger: set[str]) -> Iterator[None]:
    """Leaves word for `restore_finish`, so that no crash or failed upgrade lets the data be served without it."""
    with replacing(folder.restore_note()) as file:
        file.write(json.dumps(sorted(ledger)).encode())
    try:
        yield
    except BaseException:
        if empty_database.is_empty():
            folder.restore_note().unlink()
        raise


def restore_finish() -> None:
    """Whichever command next prepares the installation does this, and that is usually `restore` itself."""
    with write_transaction():
        # Their webhooks may have gone out since, so they count among what was waiting in the backup.
        updates_publish()
        Outbox.objects.update_or_create(pk=1, defaults={"held_at": timezone.now(), "resumes_at": None})
        Series.objects.update(began_at=timezone.now(), tried_at=None, made_at=None, problem="")
        # It may have been replaced since, so somebody must show that they still have it.
        RecoveryKey.objects.update(saved_at=None, saved_by="")
        lost_numbers_skip()
    ledger = set(json.loads(folder.restore_note().read_text()))
    erasures_repeat(ledger)
    revocations_repeat(ledger)
    restored.send(None, ledger=ledger)
    folder.restore_note().unlink()
