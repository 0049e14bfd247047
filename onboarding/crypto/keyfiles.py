"""Secrets kept as files that only their owner can read."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile, mkstemp
from typing import IO


def new_secret() -> str:
    return secrets.token_urlsafe(48)


def read_or_create(path: Path) -> str:
    """The secret at `path`, made on first use. Processes that race all end up with the same one."""
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(new_secret() + "\n")
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
        sync_folder(path.parent)
    return path.read_text().strip()


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write a private file. Whatever happens, `path` has all of its old content or all of the new."""
    descriptor, draft = mkstemp(dir=path.parent, prefix=f"{path.name}.", suffix=".partial")
    try:
        with os.fdopen(descriptor, "wb") as file:
            if path.exists():
                # Run as root, this would otherwise lock the service out of its own file.
                os.fchown(descriptor, path.stat().st_uid, -1)
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Make a new entry of `folder` survive a power cut."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
