"""Django's ASGI handler, on a fixed pool of threads.

The stock handler gives each request a new thread, hence a new database connection, and keeps both for as long as a
stream is open. Here middleware and view run in one hop on a pooled thread, and only the stream stays on the event loop.
"""

import asyncio
import contextvars
import io
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NoReturn, cast

from asgiref.typing import ASGIReceiveCallable as Receive
from asgiref.typing import ASGISendCallable as Send
from asgiref.typing import HTTPScope, Scope
from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted, RequestDataTooBig
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.db import connections
from django.http import FileResponse, HttpResponseBase, StreamingHttpResponse
from django.urls import set_script_prefix

THREADS = 6
# Decoding an upload takes long and takes memory, so uploads queue for threads of their own.
UPLOAD_THREADS = 2
UPLOAD_BYTES = 256 * 1024


class RefusedBody(io.BytesIO):
    """Stands in for a body over the limit, so that each door can word the refusal in its own way."""

    def read(self, size: int | None = -1, /) -> NoReturn:
        raise RequestDataTooBig("The request is larger than DATA_UPLOAD_MAX_MEMORY_SIZE.")


class PooledASGIHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.pool = ThreadPoolExecutor(THREADS, "web")
        self.upload_pool = ThreadPoolExecutor(UPLOAD_THREADS, "upload")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            raise ValueError(f"Only HTTP is served, not {scope['type']}.")
        try:
            body = await self.receive_body(scope, receive)
        except RequestAborted:
            return
        pool = self.upload_pool if body.tell() > UPLOAD_BYTES else self.pool
        body.seek(0)
        # A context of its own keeps one request's language from the next on the same thread.
        context = contextvars.Context()
        response = await asyncio.get_running_loop().run_in_executor(pool, context.run, self.respond, scope, body)
        if isinstance(response, StreamingHttpResponse):
            await self.stream(response, context, receive, send)
        else:
            await self.send_response(response, send)

    async def receive_body(self, scope: HTTPScope, receive: Receive) -> io.BytesIO:
        """The whole body, in memory: a scan must not wait in a temporary file, unencrypted."""
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if any(name == b"content-length" and int(value) > limit for name, value in scope["headers"]):
            return RefusedBody()
        body = io.BytesIO()
        while True:
            message = await receive()
            if message["type"] != "http.request":
                raise RequestAborted
            body.write(message.get("body", b""))
            if body.tell() > limit:
                return RefusedBody()
            if not message.get("more_body"):
                return body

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
