"""The pooled ASGI handler, under a real uvicorn, with views of the test's own."""

import asyncio
import contextlib
import io
import socket
import threading

import pytest
from django.http import FileResponse, HttpResponse, StreamingHttpResponse
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt

from config.handler import THREADS, UPLOAD_BYTES, UPLOAD_THREADS

pytestmark = pytest.mark.urls(__name__)

stream_ended = threading.Event()
uploads_may_finish = threading.Event()
upload_started = threading.Semaphore(0)


async def endless():
    try:
        yield b"hello\n"
        await asyncio.Event().wait()
    finally:
        stream_ended.set()


@csrf_exempt
def slow_upload(request):
    upload_started.release()
    uploads_may_finish.wait(60)
    return HttpResponse()


urlpatterns = [
    path("size", csrf_exempt(lambda request: HttpResponse(len(request.body)))),
    path("slow-upload", slow_upload),
    path("endless", lambda request: StreamingHttpResponse(endless())),
    path("file", lambda request: FileResponse(io.BytesIO(b"x" * 300_000))),
    path("rows", lambda request: StreamingHttpResponse(f"{threading.get_ident()}\n" for _ in range(20))),
    # The error pages link to these.
    path("", include("onboarding.web.urls")),
]


def test_a_body_at_the_limit_passes_and_one_byte_more_is_refused(http, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 1000

    assert http.post("/size", content=b"x" * 1000).text == "1000"
    assert http.post("/size", content=b"x" * 1001).status_code == 413
    assert http.post("/size", content=iter([b"x" * 600] * 2)).status_code == 413


def test_a_declared_excess_is_refused_before_it_is_sent(http):
    with socket.create_connection((http.base_url.host, http.base_url.port), timeout=60) as connection:
        connection.sendall(b"POST /size HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999\r\n\r\n")

        assert connection.recv(12) == b"HTTP/1.1 413"


def test_open_streams_hold_no_thread_and_end_when_the_client_leaves(http):
    stream_ended.clear()
    before = threading.active_count()
    with contextlib.ExitStack() as streams:
        opened = [streams.enter_context(http.stream("GET", "/endless")).iter_lines() for _ in range(5 * THREADS)]

        assert {next(lines) for lines in opened} == {"hello"}
        assert threading.active_count() - before <= THREADS
    assert stream_ended.wait(60)


def test_files_arrive_whole_and_a_generator_stays_on_one_thread(http):
    assert len(http.get("/file").content) == 300_000
    rows = http.get("/rows").text.split()
    assert rows == rows[:1] * 20


def test_small_requests_are_answered_while_uploads_queue(http):
    upload = {"url": "/slow-upload", "content": b"x" * (UPLOAD_BYTES + 1)}
    uploads = [threading.Thread(target=http.post, kwargs=upload) for _ in range(THREADS + UPLOAD_THREADS)]
    for thread in uploads:
        thread.start()
    assert all(upload_started.acquire(timeout=60) for _ in range(UPLOAD_THREADS))

    assert http.post("/size", content=b"abc").text == "3"
    assert not upload_started.acquire(blocking=False)
    uploads_may_finish.set()
    for thread in uploads:
        thread.join()
