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
from http import HTTPStatus
from typing import cast

from asgiref.typing import ASGIReceiveCallable as Receive
from asgiref.typing import ASGISendCallable as Send
from asgiref.typing import HTTPScope, Scope
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.db import connections
from django.http import FileResponse, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.template.loader import render_to_string
from django.urls import set_script_prefix

from config.bodies import LARGE_BYTES, Arrival, RefusedBody, TooSlow

THREADS = 6
# An upload waits for its file to be decoded, so uploads have threads of their own. A small file can be slow too.
UPLOAD_THREADS = 4
SIGN_OF_A_FILE = re.compile(rb'; filename="[^"]|"upload_document"')


class PooledASGIHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.pool = ThreadPoolExecutor(THREADS, "web")
        self.upload_pool = ThreadPoolExecutor(UPLOAD_THREADS, "upload")
        self.room: set[Arrival] = set()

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
            is_upload = arrival.received > LARGE_BYTES or SIGN_OF_A_FILE.search(body.getvalue())
            pool = self.upload_pool if is_upload else self.pool
            return await asyncio.get_running_loop().run_in_executor(pool, context.run, self.respond, scope, body)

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
            response.streaming_content = _pulled(iter(response), own_thread, context)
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


async def _pulled(
    chunks: Iterator[bytes], thread: ThreadPoolExecutor, context: contextvars.Context
) -> AsyncIterator[bytes]:
    def pull() -> bytes | None:
        return context.run(next, chunks, None)

    while (chunk := await asyncio.get_running_loop().run_in_executor(thread, pull)) is not None:
        yield chunk


async def _disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
