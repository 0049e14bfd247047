import pytest
from django.utils.module_loading import import_string
from django_q.models import OrmQ

from tests.assistants.fake_ollama import FakeOllama


@pytest.fixture
def ollama(settings):
    server = FakeOllama()
    settings.BAODAO_LLM_URL = server.url
    yield server
    server.stop()


@pytest.fixture
def worker(db):
    """Calling it runs what is on the assistants' queue, and returns how many jobs that was."""

    def run():
        jobs = list(OrmQ.objects.filter(key="assistants").order_by("pk"))
        for job in jobs:
            import_string(job.func())(*job.args())
            job.delete()
        return len(jobs)

    return run
