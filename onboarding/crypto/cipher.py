"""AES-256-GCM. A sealed value is: format (1 byte), key id (4), nonce (12), then the ciphertext and its tag."""

import hmac
import os

from cryptography.exceptions import InvalidTag

from onboarding.crypto.keys import KEY_ID_BYTES, key_with_id, keyring

FORMAT = b"\x01"
HEADER_BYTES = len(FORMAT) + KEY_ID_BYTES
NONCE_BYTES = 12


class DecryptionError(Exception):
    pass


def encrypt(plain: bytes) -> bytes:
    key, nonce = keyring()[0], os.urandom(NONCE_BYTES)
    header = FORMAT + key.id
    return header + nonce + key.cipher.encrypt(nonce, plain, header)


def decrypt(sealed: bytes) -> bytes:
    header, body_start = sealed[:HEADER_BYTES], HEADER_BYTES + NONCE_BYTES
    key = key_with_id(header[len(FORMAT) :]) if header.startswith(FORMAT) else None
    if key is None:
        raise DecryptionError(f"This data was encrypted with the key {key_name_of(sealed)}, which is not configured.")
    try:
        return key.cipher.decrypt(sealed[HEADER_BYTES:body_start], memoryview(sealed)[body_start:], header)
    except (InvalidTag, ValueError):
        raise DecryptionError("This data was damaged or altered after it was encrypted.") from None


def is_foreign(sealed: bytes) -> bool:
    """Whether it names a key that is not configured. What was cut short before naming one does not."""
    is_sealed = sealed.startswith(FORMAT) and len(sealed) >= HEADER_BYTES
    return is_sealed and key_with_id(sealed[len(FORMAT) : HEADER_BYTES]) is None


def key_name_of(sealed: bytes) -> str:
    return sealed[len(FORMAT) : HEADER_BYTES].hex()


def keyed_hashes(purpose: str, content: bytes) -> list[str]:
    """One hash a key, to find equal content without storing it. Store the first, and look for any."""
    return [hmac.digest(key.hashing, purpose.encode() + b"\0" + content, "sha256").hex() for key in keyring()]
