"""`import_hires` and `export_hires` of 10,000 hires against 1,000, on SQLite."""

import shutil
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.desk.site import installation
from benchmarks.report import Row, at_most
from benchmarks.sheets import tables
from tests.server import ROOT, Server

LARGE, SMALL = 10_000, 1_000
FORMATS = ("csv", "xlsx")
TURNS = 3
MEASURED = (sys.executable, Path(__file__).with_name("peak.py"), sys.executable, ROOT / "manage.py")


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def rows() -> Iterator[Row]:
    with installation() as empty:
        empty.ask("benchmarks.desk.inside.prepare")
        for format in FORMATS:
            yield from _compared(f"{format.upper()} import", partial(_import, empty, format))
    with installation() as large, installation() as small:
        filled = {LARGE: large, SMALL: small}
        for size, server in filled.items():
            server.ask("benchmarks.desk.inside.populate_filled", size)
        for format in FORMATS:
            yield from _compared(f"{format.upper()} export", partial(_export, filled, format))


def _compared(what: str, run: Callable[[int], Cost]) -> Iterator[Row]:
    turns = [(run(LARGE), run(SMALL)) for _turn in range(TURNS)]
    large, small = (Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*turns, strict=True))
    yield Row(f"{what} of {LARGE:,} against {SMALL:,}: time", large.seconds, "s", at_most(11), small.seconds)
    yield Row(f"{what} of {LARGE:,} against {SMALL:,}: peak memory", large.megabytes, "MB", at_most(2), small.megabytes)


def _import(empty: Server, format: str, size: int) -> Cost:
    if not (roster := empty.folder / f"{size}.{format}").exists():
        tables.write_roster(roster, size)
    with installation() as server:
        shutil.copytree(empty.data_dir, server.data_dir)
        cost, output = _run(server, "import_hires", roster)
    if not output.endswith(f"Invited {size}, skipped 0.\n"):
        raise RuntimeError(f"The import of {size} hires ended with: {output[-200:]}")
    return cost


def _export(filled: dict[int, Server], format: str, size: int) -> Cost:
    path = filled[size].folder / f"export.{format}"
    cost, _output = _run(filled[size], "export_hires", "--format", format, "--output", path)
    if (found := tables.distinct_values(path, "id_number")) != size:
        raise RuntimeError(f"The export of {size} cases has {found} ID numbers.")
    return cost


def _run(server: Server, *arguments: object) -> tuple[Cost, str]:
    """From start to exit, with what it printed."""
    start = time.perf_counter()
    done = Server(server.folder, MEASURED).command(*arguments)
    return Cost(time.perf_counter() - start, int(done.stderr.split()[-1]) / 1e6), done.stdout
