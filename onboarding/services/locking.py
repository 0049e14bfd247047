"""Storing something about a case without editing it: a link, a visit, a mail or an event."""

from collections.abc import Iterator
from contextlib import contextmanager

from onboarding.models import Case
from onboarding.services.editing import case_lock
from onboarding.services.errors import Erased
from onboarding.transactions import write_transaction


@contextmanager
def case_locked(case_id: int) -> Iterator[Case]:
    """A transaction that takes turns with an erasure, which then either deletes what it stored or forbids it."""
    with write_transaction():
        case = case_lock(case_id)
        if case.erased_at:
            raise Erased
        yield case
