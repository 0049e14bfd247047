import pytest

from tests.web.hire import begun


@pytest.fixture
def hire(db):
    return begun()
