"""The queue of pushes. Each receiver's go one at a time, in order; different receivers never wait for each other."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from a2a_api.models import Push
from onboarding.lib.prepared import prepared
from onboarding.lib.transactions import write_transaction
from onboarding.mail.models import Outbox

ATTEMPT_SECONDS = 10
# A sender that dies mid-attempt leaves its push due again after this long.
LEASE = timedelta(seconds=ATTEMPT_SECONDS + 5)
LONGEST_PAUSE = timedelta(minutes=10)
GIVE_UP_AFTER = timedelta(days=1)


def pushes_claim(limit: int) -> list[Push]:
    """The first waiting push of each receiver, if it is due. None after a restore, until HR releases them."""
    if not _first_waiting():
        return []
    now = timezone.now()
    earlier = Push.objects.filter(pk__lt=OuterRef("pk"), due_at__isnull=False)
    is_first = [~Exists(earlier.filter(**{receiver: OuterRef(receiver)})) for receiver in ("config", "endpoint")]
    due = Push.objects.filter(*is_first, due_at__lte=now).select_related("config__task__credential", "endpoint")
    if not (pushes := list(due.order_by("due_at")[:limit])) or Outbox.is_held():
        return []
    with write_transaction():
        return [push for push in pushes if _lease(push, now + LEASE)]


@prepared
def _first_waiting() -> QuerySet[Push, tuple[int]]:
    return Push.objects.filter(due_at__isnull=False).values_list("pk")[:1]


def _lease(push: Push, until: datetime) -> bool:
    """Of several senders, only one finds the row as it read it."""
    return bool(Push.objects.filter(pk=push.pk, due_at=push.due_at).update(due_at=until))


def push_done(push: Push) -> None:
    """An agent's carries the whole status, so its earlier ones that were given up are old news, and go too."""
    done = {"config": push.config_id, "pk__lte": push.pk} if push.config_id else {"pk": push.pk}
    with write_transaction():
        Push.objects.filter(**done).delete()


def push_failed(push: Push, error: str) -> None:
    now = timezone.now()
    pause = min(timedelta(seconds=2 ** min(push.attempts, 20)), LONGEST_PAUSE)
    due_at = now + pause if now - push.created_at < GIVE_UP_AFTER else None
    with write_transaction():
        Push.objects.filter(pk=push.pk).update(attempts=push.attempts + 1, error=error, due_at=due_at)


def on_outbox_released(discard_until: datetime | None, **_signal: object) -> None:
    waiting = Push.objects.exclude(due_at=None)
    if discard_until:
        waiting.filter(created_at__lte=discard_until).delete()
    # The time of the hold must not use up their day of attempts.
    waiting.update(created_at=timezone.now())


def pushes_retry(pushes: QuerySet[Push]) -> int:
    with write_transaction():
        return pushes.update(due_at=timezone.now())
