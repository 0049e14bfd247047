import os
from pathlib import Path
from typing import IO, Any

from django.core.files.storage import FileSystemStorage

from onboarding.crypto.keyfiles import sync_folder


class DurableStorage(FileSystemStorage):
    """Private to its owner, and on the disk before any database row can point to it."""

    def __init__(self, **options: Any) -> None:
        super().__init__(file_permissions_mode=0o600, directory_permissions_mode=0o700, **options)

    def save(self, name: str | None, content: IO[Any], max_length: int | None = None) -> str:
        name = super().save(name, content, max_length)
        path = Path(self.path(name))
        with path.open("rb") as written:
            os.fsync(written.fileno())
        for folder in (path.parent, path.parent.parent):
            sync_folder(folder)
        return name
