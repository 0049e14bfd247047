"""AES-256-GCM. A sealed value is: format (1 byte), key id (4), nonce (12), then the ciphertext and its tag."""

import hmac
import os
from base64 import b64decode, b64encode

from cryptography.exceptions import InvalidTag

from onboarding.crypto.keys import KEY_ID_BYTES, keyring

FORMAT = b"\x01"
HEADER_BYTES = len(FORMAT) + KEY_ID_BYTES
NONCE_BYTES = 12
TEXT_PREFIX = "sealed:"
DAMAGED = "This data was damaged or altered after it was encrypted."


class DecryptionError(Exception):
    pass


def encrypt(plain: bytes) -> bytes:
    key, nonce = keyring()[0], os.urandom(NONCE_BYTES)
    header = FORMAT + key.id
    return header + nonce + key.cipher.encrypt(nonce, plain, header)


def decrypt(sealed: bytes) -> bytes:
    header, body_start = sealed[:HEADER_BYTES], HEADER_BYTES + NONCE_BYTES
    key = next((key for key in keyring() if FORMAT + key.id == header), None)
    if key is None:
        raise DecryptionError(f"This data was encrypted with the key {header[1:].hex()}, which is not configured.")
    try:
        return key.cipher.decrypt(sealed[HEADER_BYTES:body_start], memoryview(sealed)[body_start:], header)
    except (InvalidTag, ValueError):
        raise DecryptionError(DAMAGED) from None


def key_id_of(sealed: bytes) -> bytes:
    return sealed[len(FORMAT) : HEADER_BYTES]


def encrypt_text(plain: str) -> str:
    """For a library that stores the result in a column of its own. Declare that column with `sealed_in_json`."""
    return sealed_as_text(encrypt(plain.encode()))


def decrypt_text(text: str) -> str:
    return decrypt(sealed_from_text(text)).decode()


def sealed_as_text(sealed: bytes) -> str:
    return TEXT_PREFIX + b64encode(sealed).decode()


def sealed_from_text(text: str) -> bytes:
    try:
        return b64decode(text.removeprefix(TEXT_PREFIX))
    except ValueError:
        raise DecryptionError(DAMAGED) from None


def keyed_hashes(purpose: str, content: bytes) -> list[str]:
    """One hash a key, to find equal content without storing it. Store the first, and look for any."""
    return [hmac.digest(key.hashing, purpose.encode() + b"\0" + content, "sha256").hex() for key in keyring()]
