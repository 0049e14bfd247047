"""Events that change nothing in a case, and so take no revision: who saw or exported what."""

from typing import Any

from onboarding import store
from onboarding.actors import Actor
from onboarding.models import Event, EventKind, by
from onboarding.transactions import write_transaction


def event_record(*, case_id: int | None, actor: Actor, kind: EventKind, **detail: Any) -> Event:
    """`detail` takes keys, codes, counts and ids, never a value."""
    with write_transaction():
        return Event.objects.create(case_id=case_id, kind=kind, detail=detail, **by(actor))


def answer_reveal(*, case_id: int, actor: Actor, key: str) -> Any:
    """A masked answer in full, or a repeater's rows, for a person whose permission the caller has checked."""
    event_record(case_id=case_id, actor=actor, kind=EventKind.ANSWER_REVEALED, keys=[key])
    return store.load(case_id).answers.get(key)
