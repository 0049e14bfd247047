import sys
from getpass import getpass
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser

from onboarding.backups.restoring import backup_restore
from onboarding.crypto.keys import key_file, key_secrets
from onboarding.management.base import OperatorCommand

LONGEST_KEY_FILE = 1000


class Command(OperatorCommand):
    help = "Restores a backup into an empty database and storage, of any kind. It needs the recovery key or the keys."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, nargs="?", help="Or a folder. By default the newest automatic backup.")
        parser.add_argument("--recovery-key-file", type=Path, help="Without it and without keys, you are asked.")

    def handle(self, *args: Any, file: Path | None, recovery_key_file: Path | None, **options: Any) -> None:
        restored = backup_restore(file or settings.BAODAO_BACKUP_DIR, _recovery_key(recovery_key_file))
        self.stdout.write(f"Restored the backup of {restored.made_at[:16].replace('T', ' ')}, from {restored.path}.")
        if restored.erased is None:
            self.stdout.write("No ledger of erasures was found. Repeat each erasure and revocation since the backup.")
        elif restored.erased:
            self.stdout.write(f"Repeated the erasures made since, in cases {', '.join(map(str, restored.erased))}.")
        self.stdout.write("Mail and webhooks are held until HR releases them on the home page. Reading it all back.")
        call_command("verify", stdout=self.stdout)


def _recovery_key(path: Path | None) -> str:
    if path:
        with path.open("rb") as file:
            content = file.read(LONGEST_KEY_FILE)
        if not content.strip():
            raise CommandError(f"{path} is empty.")
        return content.decode(errors="replace")
    if key_secrets():
        return ""
    if not sys.stdin.isatty():
        raise CommandError(f"There is no data key. Give --recovery-key-file, restore {key_file()} or set BAODAO_KEYS.")
    return getpass("Recovery key: ")
