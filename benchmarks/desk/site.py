"""An installation in a temporary folder."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tests.server import Server


@contextmanager
def installation(**settings: str) -> Iterator[Server]:
    with tempfile.TemporaryDirectory(prefix="baodao-scale-") as folder:
        yield Server(folder, **settings)


def ask(server: Server, function: str, *arguments: object) -> Any:
    """What a function of inside.py returns."""
    code = f"import json; from benchmarks.desk import inside; print(json.dumps(inside.{function}(*{arguments})))"
    return json.loads(server.python(code).splitlines()[-1])
