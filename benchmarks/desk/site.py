"""An installation in a temporary folder."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from tests.server import Server


@contextmanager
def installation(**settings: str) -> Iterator[Server]:
    with tempfile.TemporaryDirectory(prefix="baodao-scale-") as folder:
        yield Server(folder, **settings)
