"""Subscriptions. They wait on the event loop, and one thread a process watches the database for all of them.

The watcher compares revisions and does not tail a log, because PostgreSQL commits a global sequence out of order.
"""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncGenerator
from weakref import WeakSet

from django.conf import settings
from django.db import close_old_connections, connections
from django.utils import timezone

from a2a_api.models import AgentTask
from a2a_api.protocol.errors import RateLimitedError
from a2a_api.protocol.objects import ArtifactUpdate, Event, State, StatusUpdate, Task
from a2a_api.tasks import lifecycle
from a2a_api.tasks.snapshots import snapshot, version
from onboarding.models import Credential

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.25
MAX_STREAMS = 20


class Subscription:
    def __init__(self, task: AgentTask, credential: Credential | None, network: str) -> None:
        lifecycle.require_open(task)
        self.task_id = task.pk
        self.credential_id = credential.pk if credential else None
        self.holder = self.credential_id or network
        self.version = version(task)
        self.first = snapshot(task)
        # None means that there is nothing more that this subscriber may hear.
        self._updates: asyncio.Queue[Task | None] = asyncio.Queue()
        WATCHER.reserve(self)

    async def events(self, *, idle_after: float | None) -> AsyncGenerator[Event | None, None]:
        """The task, then its updates until it ends. None marks each stretch of silence."""
        self._loop = asyncio.get_running_loop()
        WATCHER.watch(self)
        try:
            yield self.first
            while True:
                try:
                    async with asyncio.timeout(idle_after):
                        task = await self._updates.get()
                except TimeoutError:
                    yield None
                    continue
                if task is None:
                    return
                for artifact in task.artifacts:
                    yield ArtifactUpdate(task, artifact)
                yield StatusUpdate(task, final=task.finished)
                if task.finished:
                    return
        finally:
            WATCHER.forget(self)

    def tell(self, task: Task | None) -> None:
        """Called on the watcher's thread."""
        self._loop.call_soon_threadsafe(self._updates.put_nowait, task)


class Watcher:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        # Weak, so that a stream whose client left before it began gives its place back too.
        self._reserved: WeakSet[Subscription] = WeakSet()
        self._watched: set[Subscription] = set()
        self._running = False

    def reserve(self, subscription: Subscription) -> None:
        with self._lock:
            held = sum(other.holder == subscription.holder for other in self._reserved)
            if settings.BAODAO_RATE_LIMITS and held >= MAX_STREAMS:
                raise RateLimitedError(f"You may have {MAX_STREAMS} open streams. Close one.", retry_after=5)
            self._reserved.add(subscription)

    def watch(self, subscription: Subscription) -> None:
        with self._lock:
            self._watched.add(subscription)
            if not self._running:
                self._running = True
                threading.Thread(target=self._run, name="task-watcher", daemon=True).start()

    def forget(self, subscription: Subscription) -> None:
        with self._lock:
            self._watched.discard(subscription)
            self._reserved.discard(subscription)

    def _run(self) -> None:
        while True:
            time.sleep(POLL_SECONDS)
            with self._lock:
                subscriptions = list(self._watched)
                self._running = bool(subscriptions)
            if not subscriptions:
                connections.close_all()
                return
            try:
                close_old_connections()
                _compare(subscriptions)
            except Exception:
                logger.exception("Watching tasks failed; the streams stay open and will catch up")
                time.sleep(2)


def _compare(subscriptions: list[Subscription]) -> None:
    rows = AgentTask.objects.filter(pk__in={each.task_id for each in subscriptions}).exclude(lifecycle.lapsed())
    versions = {row[0]: row[1:] for row in rows.values_list("pk", "revision", "credential__case__revision")}
    stale = [each for each in subscriptions if versions.get(each.task_id) != each.version]
    tasks = AgentTask.objects.select_related("credential__case").in_bulk({each.task_id for each in stale})
    for subscription in stale:
        _update(subscription, tasks.get(subscription.task_id))


def _update(subscription: Subscription, task: AgentTask | None) -> None:
    # Erased, or an enquiry that somebody else's token has claimed.
    if task is None or task.credential_id not in (None, subscription.credential_id):
        subscription.tell(None)
        return
    if task.is_open and lifecycle.has_lapsed(task):
        # What the next sweep will store.
        task.state, task.last_status, task.updated_at = State.CANCELED, None, timezone.now()
    subscription.version = version(task)
    subscription.tell(snapshot(task))


WATCHER = Watcher()
