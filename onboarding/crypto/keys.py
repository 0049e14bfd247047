"""The keys that protect answers and files. The first one encrypts; any of them may decrypt."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

KEY_ID_BYTES = 4
SHORTEST_SECRET = 32


@dataclass(frozen=True, repr=False)
class Key:
    id: bytes
    cipher: AESGCM
    hashing: bytes


def key_file() -> Path:
    return Path(settings.BAODAO_DATA_DIR) / "keys" / "data_keys"


def keyring() -> tuple[Key, ...]:
    return _load(tuple(settings.BAODAO_KEYS), settings.BAODAO_DATA_DIR)


@cache
def _load(secrets: tuple[str, ...], data_dir: Path) -> tuple[Key, ...]:
    if not secrets and key_file().exists():
        secrets = tuple(key_file().read_text().split())
    if not secrets:
        raise ImproperlyConfigured(f"There is no data key. Restore {key_file()}, or set BAODAO_KEYS.")
    if any(len(secret) < SHORTEST_SECRET for secret in secrets):
        raise ImproperlyConfigured(f"Each data key must be a random string of at least {SHORTEST_SECRET} characters.")
    return tuple(
        Key(_derive(secret, "id")[:KEY_ID_BYTES], AESGCM(_derive(secret, "encryption")), _derive(secret, "hashing"))
        for secret in secrets
    )


def _derive(secret: str, purpose: str) -> bytes:
    return HKDF(SHA256(), length=32, salt=None, info=f"baodao {purpose}".encode()).derive(secret.encode())
