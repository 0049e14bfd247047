import json
from typing import Any

from django.core.exceptions import FieldError
from django.db import models

from onboarding.crypto.cipher import decrypt, encrypt


class EncryptedField(models.BinaryField[Any, Any]):
    """Any JSON value, encrypted. None is stored as NULL."""

    empty_strings_allowed = False

    def get_prep_value(self, value: Any) -> bytes | None:
        return None if value is None else encrypt(json.dumps(value, ensure_ascii=False).encode())

    def from_db_value(self, value: bytes | memoryview | None, *_context: object) -> Any:
        return None if value is None else json.loads(decrypt(bytes(value)).decode())

    def get_lookup(self, lookup_name: str) -> Any:
        # Equal values never have equal ciphertext, so any other lookup would silently find nothing.
        if lookup_name != "isnull":
            raise FieldError(f"{self.name} is encrypted and cannot be searched.")
        return super().get_lookup(lookup_name)
