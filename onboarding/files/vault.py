"""Encrypted files under random names, in whichever storage is configured."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.models import Manager

from onboarding.crypto.cipher import decrypt, encrypt


def store(content: bytes) -> str:
    name = secrets.token_hex(16)
    return default_storage.save(f"{name[:2]}/{name}", ContentFile(encrypt(content)))


@contextmanager
def stored(content: bytes, *, claimed: Manager[Any]) -> Iterator[str]:
    """The name of a new file, which is removed again unless the block gives it a row in `claimed`."""
    name = store(content)
    try:
        yield name
    finally:
        # The database decides: after an error during commit, the row may exist all the same.
        if not claimed.filter(storage_name=name).exists():
            discard(name)


def read(name: str) -> bytes:
    with default_storage.open(name) as file:
        return decrypt(file.read())


def discard(name: str) -> None:
    default_storage.delete(name)
