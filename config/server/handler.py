"""Django's ASGI handler, on a fixed pool of threads.

The stock handler gives each request a new thread, hence a new database connection, and keeps both for as long as a
stream is open. Here middleware and view run in one hop on a pooled thread, and only the stream stays on the event loop.
"""

import asyncio
import contextvars
import io
import re
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from functools import partial
from http import HTTPStatus
from typing import cast
from weakref import WeakValueDictionary

from asgiref.typing import ASGIReceiveCallable as Receive
from asgiref.typing import ASGISendCallable as Send
from asgiref.typing import HTTPScope, Scope
from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.db import connection, connections
from django.http import FileResponse, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve, set_script_prefix
from django.utils import translation

from config.server.bodies import LARGE_BYTES, Arrival, RefusedBody, TooSlow
from config.server.lane import Lane
from onboarding.crypto.secret_shapes import SECRET
from onboarding.lib.stack import with_room

THREADS = 6
# An upload or a first look waits for a file to be decoded, so they have threads of their own. A small file can be slow.
UPLOAD_THREADS = 4
SIGN_OF_A_FILE = re.compile(rb'; filename="[^"]|"upload_document\\?"')
DRAWING_VIEWS = {"hire:preview", "hire:download", "admin:case_picture", "admin:case_download"}
CALL_PATHS = ("/a2a", "/mcp")
TOKEN = re.compile(SECRET.pattern.encode())


class PooledASGIHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.pool = ThreadPoolExecutor(THREADS, "web")
        self.upload_pool = ThreadPoolExecutor(UPLOAD_THREADS, "upload")
        self.lane = Lane(self.pool) if connection.vendor == "sqlite" else None
        self.room: set[Arrival] = set()
        self.turns: WeakValueDictionary[bytes, asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            raise ValueError(f"Only HTTP is served, not {scope['type']}.")
        # A context of its own keeps one request's language from the next on the same thread.
        context = contextvars.Context()
        try:
            response = await self.receive_and_respond(scope, receive, context)
        except RequestAborted:
            return
        except TooSlow:
            page = render_to_string("408.html")
            response = HttpResponse(page, status=HTTPStatus.REQUEST_TIMEOUT, headers={"Connection": "close"})
        if isinstance(response, StreamingHttpResponse):
            await self.stream(response, context, receive, send)
        else:
            await self.send_response(response, send)

    async def receive_and_respond(
        self, scope: HTTPScope, receive: Receive, context: contextvars.Context
    ) -> HttpResponseBase:
        with Arrival(scope, self.room) as arrival:
            body = await arrival.read(receive)
            run, job = asyncio.get_running_loop().run_in_executor, partial(context.run, self.respond, scope, body)
            # A call draws no template, so the room would cost it more than it saves.
            if not (is_call := scope["path"] in CALL_PATHS):
                job = partial(with_room, job)
            if not (arrival.received > LARGE_BYTES or SIGN_OF_A_FILE.search(body.getvalue()) or _draws(scope)):
                return await (self.lane.run(job) if self.lane and is_call else run(self.pool, job))
            # Here, so that one sender's queue of files holds one thread and not all.
            sender = _sender(scope, body)
            async with self.turns.setdefault(sender, asyncio.Lock()) if sender else nullcontext():
                return await run(self.upload_pool, job)

    def respond(self, scope: HTTPScope, body: io.BytesIO) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else cast(HttpResponseBase, refusal)
        if isinstance(body, RefusedBody) and response.status_code == 400:
            response.status_code = 413
        if isinstance(response, FileResponse):
            response.block_size = self.chunk_size
        if not response.streaming:
            response.close()
        return response

    async def stream(
        self, response: StreamingHttpResponse, context: contextvars.Context, receive: Receive, send: Send
    ) -> None:
        """Sends until the content ends or the client leaves."""
        loop = asyncio.get_running_loop()
        # A download may read from a cursor, which is tied to one thread, and a slow client must not hold a pooled one.
        own_thread = None if response.is_async else ThreadPoolExecutor(1, "download")
        if own_thread:
            language = response.get("Content-Language", settings.LANGUAGE_CODE)
            response.streaming_content = _pulled(iter(response), own_thread, context, language)
        sending = asyncio.create_task(self.send_response(response, send))
        leaving = asyncio.create_task(_disconnected(receive))
        try:
            await asyncio.wait((sending, leaving), return_when=asyncio.FIRST_COMPLETED)
        finally:
            sending.cancel()
            leaving.cancel()
            await asyncio.wait((sending, leaving))
            await loop.run_in_executor(own_thread or self.pool, response.close)
            if own_thread:
                await loop.run_in_executor(own_thread, connections.close_all)
                own_thread.shutdown(wait=False)
        if not sending.cancelled():
            sending.result()


def _draws(scope: HTTPScope) -> bool:
    with suppress(Resolver404):
        return scope["method"] == "GET" and resolve(scope["path"]).view_name in DRAWING_VIEWS
    return False


def _sender(scope: HTTPScope, body: io.BytesIO) -> bytes:
    """Whatever they will be known by. Somebody who brings nothing is refused before any file is read."""
    headers = dict(scope["headers"])
    if known_by := headers.get(b"authorization") or headers.get(b"cookie"):
        return known_by
    token = TOKEN.search(body.getvalue())
    return token[0] if token else b""


async def _pulled(
    chunks: Iterator[bytes], thread: ThreadPoolExecutor, context: contextvars.Context, language: str
) -> AsyncIterator[bytes]:
    def pull() -> bytes | None:
        # Django's active language belongs to one thread, so the context alone does not bring it along.
        with translation.override(language):
            return next(chunks, None)

    while (chunk := await asyncio.get_running_loop().run_in_executor(thread, context.run, pull)) is not None:
        yield chunk


async def _disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
