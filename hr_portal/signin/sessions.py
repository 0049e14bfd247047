"""Django's database sessions, stored under a hash of the cookie.

Under the cookie itself, whoever reads the database could take over a session, and have the desk decrypt for them.
"""

import hashlib
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from onboarding.lib.prepared import prepared


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        row = next((row for row in _stored(_hashed(self.session_key)) if row.expire_date > timezone.now()), None)
        if row is None:
            self._session_key = None
        return self.decode(row.session_data) if row else {}

    def exists(self, session_key: str) -> bool:
        return super().exists(_hashed(session_key))

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        row = super().create_model_instance(data)
        row.session_key = _hashed(row.session_key)
        return row

    def delete(self, session_key: str | None = None) -> None:
        if session_key := session_key or self.session_key:
            super().delete(_hashed(session_key))


@prepared
def _stored(hashed_key: str) -> QuerySet[Session]:
    return Session.objects.filter(pk=hashed_key)


def _hashed(session_key: str | None) -> str:
    # The column holds 40 characters.
    return hashlib.sha256(str(session_key).encode()).hexdigest()[:40]
