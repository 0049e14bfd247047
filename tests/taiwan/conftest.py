"""The cases in this folder are model-labelled, and every person and number in them is invented."""

import pytest
from django.utils import translation


@pytest.fixture(autouse=True)
def english():
    with translation.override("en"):
        yield
