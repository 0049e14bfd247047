from contextlib import ExitStack, contextmanager

import pytest

from tests.mail.smtp import MailServer
from tests.server import Server


@pytest.fixture(scope="module")
def smtp():
    server = MailServer()
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="module")
def machines(tmp_path_factory):
    """`with machines("web", "worker", **settings)` starts them at the same moment, each in a folder of its own."""

    @contextmanager
    def started(*parts, **settings):
        servers = [Server(tmp_path_factory.mktemp(part), **settings) for part in parts]
        with ExitStack() as stack:
            for server, part in zip(servers, parts, strict=True):
                server.launch("serve", "--only", part)
                stack.callback(server.stop)
            for server in servers:
                server.wait_until_ready()
            yield servers

    return started
