import asyncio
import signal
from typing import Any

from django.core.management.base import BaseCommand

from a2a_api.push.sender import Sender


class Command(BaseCommand):
    help = "Delivers A2A push notifications and ends expired tasks, until stopped. `serve` and `demo` start it for you."

    def handle(self, *args: Any, **options: Any) -> None:
        sender = Sender()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: sender.stop())
        asyncio.run(sender.run())
