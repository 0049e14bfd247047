"""ListTasks: a token's own tasks, the latest change first."""

import base64
import uuid
from dataclasses import replace
from datetime import UTC, datetime

from django.db.models import Case as Switch
from django.db.models import F, Q, When
from django.db.models.functions import Greatest

from a2a_api.models import AgentTask
from a2a_api.protocol.errors import InvalidParamsError
from a2a_api.protocol.objects import State, Task, TaskPage
from a2a_api.protocol.requests import TaskQuery
from a2a_api.tasks.snapshots import snapshot
from onboarding.models import Credential

DEFAULT_PAGE_SIZE = 50
MAX_PAGE_SIZE = 100
CHANGED_AT = Switch(
    When(state=State.INPUT_REQUIRED, then=Greatest("updated_at", "credential__case__updated_at")),
    default=F("updated_at"),
)


def task_page(credential: Credential | None, query: TaskQuery) -> TaskPage:
    size = DEFAULT_PAGE_SIZE if query.page_size is None else query.page_size
    if not 1 <= size <= MAX_PAGE_SIZE:
        raise InvalidParamsError(f"pageSize must be from 1 to {MAX_PAGE_SIZE}.")
    # An enquiry is known only to whoever holds its id.
    owned = AgentTask.objects.filter(credential=credential) if credential else AgentTask.objects.none()
    tasks = owned.annotate(changed_at=CHANGED_AT).select_related("credential__case").order_by("-changed_at", "-pk")
    if query.context_id:
        tasks = tasks.filter(context_id=query.context_id)
    if query.state:
        tasks = tasks.filter(state=query.state)
    if query.changed_since:
        tasks = tasks.filter(changed_at__gte=query.changed_since)
    found = list(tasks.filter(_after(query.page_token))[: size + 1])
    page = [snapshot(task, history_length=query.history_length or 0) for task in found[:size]]
    return TaskPage(
        tasks=page if query.with_artifacts else [replace(task, artifacts=()) for task in page],
        next_page_token=_token(page[-1]) if len(found) > size else "",
        page_size=size,
        total_size=tasks.count(),
        with_artifacts=query.with_artifacts,
    )


def _token(last: Task) -> str:
    return base64.urlsafe_b64encode(f"{last.timestamp.timestamp()} {last.id}".encode()).decode()


def _after(token: str) -> Q:
    if not token:
        return Q()
    try:
        seconds, task_id = base64.urlsafe_b64decode(token).decode().split()
        changed_at, last = datetime.fromtimestamp(float(seconds), UTC), uuid.UUID(task_id)
    except (ValueError, OverflowError, OSError):
        raise InvalidParamsError("pageToken must be the nextPageToken of an earlier page.") from None
    return Q(changed_at__lt=changed_at) | Q(changed_at=changed_at, pk__lt=last)
