"""What has happened to cases, in an order that a reader can follow without missing anything.

Ids will not do for that: on PostgreSQL a transaction can commit after one that took a later id, and a reader would have
passed it by. So an update gets its position only once it has committed, from one publisher at a time. Writers never
wait for the publisher or for each other.
"""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db.models import Max, QuerySet
from django.dispatch import Signal

from onboarding.integrations.models import Update, UpdateType
from onboarding.lib.prepared import prepared
from onboarding.lib.transactions import serialise, write_transaction
from onboarding.models import Case, Event, EventKind, State
from onboarding.models.actors import Actor
from onboarding.policy import Action, employers_of
from onboarding.services.errors import Refused

# updates: list[Update], in order. Inside the transaction that gave them their positions.
updates_published = Signal()

ERASED = "erased"
BATCH = 500
PUBLISHING = "publishing"
# One step can record several of these. The first that matches speaks for the rest.
NEWS = {
    EventKind.WITHDRAWN: UpdateType.WITHDRAWN,
    EventKind.APPROVED: UpdateType.APPROVED,
    EventKind.SUBMITTED: UpdateType.SUBMITTED,
    EventKind.RETURN_SETTLED: UpdateType.SUBMITTED,
    EventKind.RETURNED: UpdateType.RETURNED,
    EventKind.INVITATION_CHANGED: UpdateType.CHANGED,
    EventKind.JOB_CHANGED: UpdateType.CHANGED,
    EventKind.FORM_CHANGED: UpdateType.CHANGED,
    EventKind.AGREEMENT_ISSUED: UpdateType.CHANGED,
}


class UnknownCursor(Refused):
    pass


def updates_add(cases: Iterable[Case], type: UpdateType) -> None:
    """Call it inside the transaction that made the change."""
    Update.objects.bulk_create(
        Update(
            employer_id=case.employer_id,
            case_number=case.pk,
            type=type,
            state=ERASED if type == UpdateType.ERASED else case.state,
        )
        for case in cases
    )


def on_cases_invited(cases: Sequence[Case], **_signal: object) -> None:
    updates_add(cases, UpdateType.INVITED)


def on_case_changed(case: Case, events: Sequence[Event], **_signal: object) -> None:
    happened = {event.kind for event in events}
    if news := next((type for kind, type in NEWS.items() if kind in happened), None):
        updates_add([case], news)
    # Answers that are saved after approval only wait in a proposal. Whatever else happens may alter what is read.
    elif case.state == State.APPROVED and happened != {EventKind.ANSWERS_SAVED}:
        updates_add([case], UpdateType.CHANGED)


def on_case_erasing(case: Case, **_signal: object) -> None:
    updates_add([case], UpdateType.ERASED)


def updates_publish() -> None:
    """Gives a position to each update that has committed."""
    while _first_unpublished():
        with write_transaction():
            serialise(PUBLISHING)
            last = Update.objects.aggregate(last=Max("position"))["last"] or 0
            updates = list(_unpublished()[:BATCH])
            for position, update in enumerate(updates, last + 1):
                update.position = position
            Update.objects.bulk_update(updates, ["position"])
            updates_published.send(Update, updates=updates)


def _unpublished() -> QuerySet[Update]:
    return Update.objects.filter(position=None).order_by("pk")


@prepared
def _first_unpublished() -> QuerySet[Update, tuple[int]]:
    return _unpublished().values_list("pk")[:1]


def updates_after(*, actor: Actor, cursor: UUID | None, limit: int) -> list[Update]:
    """Without a cursor, from the first. An update names no department, so it takes the whole employer."""
    updates_publish()
    published = Update.objects.filter(employer__in=employers_of(actor, Action.FOLLOW_CHANGES), position__isnull=False)
    if cursor:
        if (last := published.filter(public_id=cursor).first()) is None:
            raise UnknownCursor("This cursor is not known, perhaps as a backup was restored. Start again without one.")
        published = published.filter(position__gt=last.position)
    return list(published.prefetch_related("employer").order_by("position")[:limit])
