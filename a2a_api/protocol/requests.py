"""The operations, and what each of them is asked."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

from a2a_api.protocol.objects import Message, State, Webhook


class Operation(Enum):
    SEND = auto()
    STREAM = auto()
    GET_TASK = auto()
    LIST_TASKS = auto()
    CANCEL_TASK = auto()
    SUBSCRIBE = auto()
    SET_WEBHOOK = auto()
    GET_WEBHOOK = auto()
    LIST_WEBHOOKS = auto()
    DELETE_WEBHOOK = auto()
    EXTENDED_CARD = auto()

    @property
    def streams(self) -> bool:
        return self in (Operation.STREAM, Operation.SUBSCRIBE)


@dataclass(frozen=True)
class Send:
    message: Message
    history_length: int | None
    output_modes: tuple[str, ...]
    webhook: Webhook | None


@dataclass(frozen=True)
class TaskQuery:
    context_id: str
    state: State | None
    changed_since: datetime | None
    page_size: int | None
    page_token: str
    history_length: int | None
    with_artifacts: bool
