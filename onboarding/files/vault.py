"""Encrypted files under random names, in whichever storage is configured."""

import secrets

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from onboarding.crypto.cipher import decrypt, encrypt


def store(content: bytes) -> str:
    name = secrets.token_hex(16)
    return default_storage.save(f"{name[:2]}/{name}", ContentFile(encrypt(content)))


def read(name: str) -> bytes:
    with default_storage.open(name) as file:
        return decrypt(file.read())


def discard(name: str) -> None:
    default_storage.delete(name)
