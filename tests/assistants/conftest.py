import pytest

from tests.assistants.fake_ollama import FakeOllama


@pytest.fixture
def ollama(settings):
    server = FakeOllama()
    settings.BAODAO_LLM_URL = server.url
    yield server
    server.stop()
