"""HR's pages at 100,000 cases against 1,000, or with many forms against one, on both databases."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from benchmarks.desk.clerk import Clerk, at_the_desk
from benchmarks.desk.site import installation
from benchmarks.report import Row, at_most
from benchmarks.timing import median_milliseconds
from tests.machines.services import Postgres, shared_keys

LARGE, SMALL = 100_000, 1_000
TURNS = 41
FLAT = at_most(1.2)


def rows(*, many_forms: bool = False) -> Iterator[Row]:
    # Each side's cases, and whether it has many forms.
    sides = [(SMALL, True), (SMALL, False)] if many_forms else [(LARGE, False), (SMALL, False)]
    about = "200 versions against one" if many_forms else f"{LARGE:,} cases against {SMALL:,}"
    with ExitStack() as stack:
        servers = {
            database: [stack.enter_context(installation(BAODAO_REQUIRE_MFA="off", **settings())) for _side in sides]
            for database, settings in _databases(stack)
        }
        with ThreadPoolExecutor() as pool:
            filling = [
                pool.submit(server.ask, "benchmarks.desk.inside.populate", *side)
                for pair in servers.values()
                for server, side in zip(pair, sides, strict=True)
            ]
        for future in filling:
            future.result()
        for database, (large, small) in servers.items():
            with at_the_desk(large, sides[0][0]) as at_large, at_the_desk(small, SMALL) as at_small:
                yield from _compared(f"{about}, {database}", at_large, at_small)


def _databases(stack: ExitStack) -> Iterator[tuple[str, Callable[[], dict[str, str]]]]:
    """Each with what gives the settings for an empty one."""
    yield "SQLite", dict
    try:
        postgres = stack.enter_context(Postgres())
    except pytest.skip.Exception as lacking:
        print(f"The desk is not measured on PostgreSQL: {lacking}.", file=sys.stderr)
    else:
        yield "PostgreSQL", lambda: postgres.empty_database() | shared_keys()


def _compared(where: str, large: Clerk, small: Clerk) -> Iterator[Row]:
    for (what, at_large), at_small in zip(large.pages().items(), small.pages().values(), strict=True):
        measured, baseline = median_milliseconds(at_large, at_small, turns=TURNS)
        yield Row(f"{what}: {where}", measured, "ms", FLAT, baseline)
    measured, _, baseline, _ = median_milliseconds(
        large.write_duplicate, large.confirm_flag, small.write_duplicate, small.confirm_flag, turns=TURNS
    )
    yield Row(f"duplicate check: {where}", measured, "ms", FLAT, baseline)
