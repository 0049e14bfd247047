import pytest

from hr_portal import roles
from tests.desk.staff import Staff


@pytest.fixture
def manager(db):
    return Staff("manager", roles.MANAGER)


@pytest.fixture
def reviewer(db):
    return Staff("reviewer", roles.REVIEWER)


@pytest.fixture
def viewer(db):
    return Staff("viewer", roles.VIEWER)
