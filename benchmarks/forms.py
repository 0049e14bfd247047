"""Calls, the hire's pages and the desk with 200 versions of the form, against one."""

from collections.abc import Iterator

from benchmarks import desk
from benchmarks.load import calls, pages
from benchmarks.load.site import baodao
from benchmarks.report import Row, at_least, at_most
from benchmarks.timing import median_milliseconds

ABOUT = "200 versions against one"
# Short turns, since the machine drifts by more than the two sides differ.
ROUNDS, ROUND_SECONDS = 61, 0.25


def rows() -> Iterator[Row]:
    with baodao(calls.CASES, many_forms=True) as many, baodao(calls.CASES) as one:
        with pages.filling_in(many) as with_many, pages.filling_in(one) as with_one:
            for what in with_many:
                measured, baseline = median_milliseconds(
                    with_many[what], with_one[what], turns=pages.TURNS, warm_up=calls.CASES
                )
                yield Row(f"{what}: {ABOUT}", measured, "ms", at_most(1.1), baseline)
        for skill, side in calls.skills(many).items():
            speed, usual = calls.compare(side, calls.skills(one)[skill], rounds=ROUNDS, seconds=ROUND_SECONDS)
            yield Row(f"`{skill}`: {ABOUT}", speed.per_second, "a second", at_least(0.9), usual.per_second)
    yield from desk.rows(many_forms=True)
