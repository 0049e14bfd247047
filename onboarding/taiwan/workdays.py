"""Working days by the government's calendar, in which a Saturday is sometimes worked to make up for a bridge day."""

from collections.abc import Collection
from datetime import date, timedelta
from functools import cache

import holidays


def is_working_day(day: date, closures: Collection[date] = ()) -> bool:
    """`closures` are further days off: a typhoon, the company's own holiday."""
    return day not in closures and _calendar(day.year).is_working_day(day)


def add_working_days(day: date, count: int, closures: Collection[date] = ()) -> date:
    """The working day `count` after `day`, or before it if negative. `day` itself is never counted."""
    step = timedelta(days=1 if count > 0 else -1)
    for _ in range(abs(count)):
        day += step
        while not is_working_day(day, closures):
            day += step
    return day


@cache
def _calendar(year: int) -> holidays.HolidayBase:
    # Filled in at once, so that threads only read it. A day off in January may be made up in December.
    return holidays.country_holidays("TW", years=(year, year + 1), expand=False)
