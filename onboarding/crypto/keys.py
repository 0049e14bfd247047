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

    @property
    def name(self) -> str:
        """Safe to show."""
        return self.id.hex()


_last_seen: dict[Path, tuple[Key, ...]] = {}


def key_file() -> Path:
    return _key_file(settings.BAODAO_DATA_DIR)


def keyring() -> tuple[Key, ...]:
    keys = _derive_all(key_secrets())
    if not settings.BAODAO_KEYS:
        _last_seen[key_file()] = keys
    return keys


def key_with_id(key_id: bytes) -> Key | None:
    """A case has dozens of encrypted answers, so the file is looked at only for a key that it was not seen to hold."""
    seen = () if settings.BAODAO_KEYS else _last_seen.get(key_file(), ())
    if key := next((key for key in seen if key.id == key_id), None):
        return key
    return next((key for key in keyring() if key.id == key_id), None)


def key_secrets() -> tuple[str, ...]:
    """The file is looked at afresh, so a running process has a new key before any data can need it."""
    if settings.BAODAO_KEYS:
        return tuple(settings.BAODAO_KEYS)
    path = key_file()
    try:
        status = path.stat()
        return _read(path, status.st_ino, status.st_size, status.st_mtime_ns)
    except FileNotFoundError:
        return ()


@cache
def _key_file(data_dir: Path) -> Path:
    return Path(data_dir) / "keys" / "data_keys"


@cache
def _read(path: Path, *_version: int) -> tuple[str, ...]:
    return tuple(path.read_text().split())


@cache
def _derive_all(secrets: tuple[str, ...]) -> tuple[Key, ...]:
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
