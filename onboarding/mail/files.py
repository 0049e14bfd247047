"""Where mail goes when no server is set: one file a message, which a mail program opens on a double click."""

import tempfile
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from pathlib import Path

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone
from django.utils.text import get_valid_filename

from onboarding.services.errors import Erased
from onboarding.services.locking import case_locked

CASE_HEADER = "X-Baodao-Case"


def mail_folder() -> Path | None:
    """None when mail goes to a server."""
    return None if settings.BAODAO_MAIL_URL else Path(settings.EMAIL_FILE_PATH)


def mail_files(case_id: int) -> list[Path]:
    """To whichever address they went, and also from before a server was set."""
    return list(Path(settings.EMAIL_FILE_PATH).glob(f"*.case{case_id}.eml"))


class FileBackend(BaseEmailBackend):
    """Django's own puts many messages in one file that anyone may read. These hold live links."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        folder = Path(settings.EMAIL_FILE_PATH)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for message in email_messages:
            recipient = get_valid_filename(message.recipients()[0].replace("@", "_at_"))[:60]
            prefix = f"{timezone.localtime():%Y%m%d-%H%M%S}-{recipient}-"
            suffix = f".case{case_id}.eml" if (case_id := message.extra_headers.get(CASE_HEADER)) else ".eml"
            with (
                suppress(Erased),
                case_locked(int(case_id)) if case_id else nullcontext(),
                # tempfile gives a name that is new, and a file that only its owner can read.
                tempfile.NamedTemporaryFile(dir=folder, prefix=prefix, suffix=suffix, delete=False) as file,
            ):
                file.write(message.message().as_bytes())
        return len(email_messages)
