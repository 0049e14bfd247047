"""Runs the whole product: the web server in this process; gRPC, pushes and jobs in its children."""

import signal
import socket
import threading
import time
from collections.abc import Callable

import uvicorn
from django.conf import settings
from django.core.management.base import CommandError
from django.db import connections

from config.children import Children


def listen() -> socket.socket:
    """Claim the web port and try the gRPC port, before anything slow or lasting is done."""
    _bind("BAODAO_GRPC_PORT").close()
    return _bind("BAODAO_PORT")


def serve(listener: socket.socket, announce: Callable[[], None]) -> None:
    """Returns on SIGTERM or Ctrl-C. If one process dies all stop, so that whatever supervises this one notices."""
    connections.close_all()
    server = uvicorn.Server(
        uvicorn.Config(
            "config.asgi:application",
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.BAODAO_TRUSTED_PROXIES),
            forwarded_allow_ips=settings.BAODAO_TRUSTED_PROXIES,
            # A stream never ends by itself.
            timeout_graceful_shutdown=3,
        )
    )
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, lambda *_: setattr(server, "should_exit", True))
    with Children() as children:
        children.start("gRPC server", "serve_grpc")
        server.config.load()
        while not (server.should_exit or children.first_dead() or _answers(settings.BAODAO_GRPC_PORT)):
            time.sleep(0.05)
        children.start("push sender", "send_pushes")
        children.start("worker", "qcluster")
        if settings.BAODAO_LLM_URL or settings.BAODAO_OCR:
            children.start("assistants' worker", "qcluster", Q_CLUSTER_NAME="assistants")
        if not (server.should_exit or children.first_dead()):
            threading.Thread(target=_stop_when_one_dies, args=(server, children), daemon=True).start()
            announce()
            server.run([listener])
        if dead := children.first_dead():
            raise CommandError(f"The {dead} stopped, so everything was stopped.")


def _stop_when_one_dies(server: uvicorn.Server, children: Children) -> None:
    while not (server.should_exit or children.first_dead()):
        time.sleep(0.5)
    server.should_exit = True


def _bind(setting: str) -> socket.socket:
    host, port = settings.BAODAO_HOST, getattr(settings, setting)
    if settings.BAODAO_PORT == settings.BAODAO_GRPC_PORT:
        raise CommandError("BAODAO_PORT and BAODAO_GRPC_PORT must differ.")
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise CommandError(f"Cannot listen on {host}:{port}: {reason}. Check BAODAO_HOST and {setting}.") from None


def _answers(port: int) -> bool:
    try:
        socket.create_connection((settings.BAODAO_OWN_HOST, port), timeout=1).close()
    except OSError:
        return False
    return True
