import socket
import threading

import httpx
import pytest
import uvicorn

from config.server.handler import PooledASGIHandler
from fixtures.people import MEI
from tests import cases
from tests.a2a.agents import Agent
from tests.a2a.receivers import Receiver
from tests.office import office_of


@pytest.fixture(autouse=True)
def no_rate_limits(settings):
    """The buckets outlive a test, so only the tests of the limits turn them on."""
    settings.BAODAO_RATE_LIMITS = False


@pytest.fixture
def agent(db):
    """With a fill token for 王小美, who has given her e-mail address and start date and has read the notice."""
    case = cases.invited(MEI)
    return Agent.of(cases.write(case, {"privacy_ack": True}))


@pytest.fixture
def anonymous(db):
    return Agent()


@pytest.fixture
def receiver(settings):
    settings.BAODAO_PUSH_ALLOW = ["127.0.0.1"]
    receiver = Receiver()
    yield receiver
    receiver.close()


@pytest.fixture
def http(transactional_db):
    """A client of a uvicorn that runs in this process."""
    config = uvicorn.Config(PooledASGIHandler(), lifespan="off", log_config=None, timeout_graceful_shutdown=1)
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        with httpx.Client(base_url=address, timeout=120, limits=httpx.Limits(max_connections=None)) as client:
            yield client
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="session")
def office(demo_server):
    return office_of(demo_server)
