import pytest
from django.utils import translation

from hr_portal import roles
from tests.desk.staff import Staff


@pytest.fixture(autouse=True)
def language_put_back():
    """A request leaves its language active in the thread."""
    yield
    translation.deactivate()


@pytest.fixture
def manager(db):
    return Staff("manager", roles.MANAGER)


@pytest.fixture
def reviewer(db):
    return Staff("reviewer", roles.REVIEWER)


@pytest.fixture
def viewer(db):
    return Staff("viewer", roles.VIEWER)
