from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onboarding.taiwan.workdays import add_working_days, is_working_day


@pytest.mark.parametrize(
    ("day", "working"),
    [
        pytest.param(date(2026, 12, 24), True, id="Thursday"),
        pytest.param(date(2026, 12, 25), False, id="Constitution Day"),
        pytest.param(date(2026, 12, 26), False, id="Saturday"),
        pytest.param(date(2025, 1, 27), False, id="bridge day"),
        pytest.param(date(2025, 2, 8), True, id="Saturday worked for it"),
        pytest.param(date(2014, 12, 27), True, id="Saturday worked for the next year"),
        pytest.param(date(2027, 12, 31), False, id="next New Year's Day, observed"),
    ],
)
def test_the_government_calendar_decides(day, working):
    assert is_working_day(day) is working


@pytest.mark.parametrize(
    ("start", "count", "end"),
    [
        (date(2026, 12, 24), 3, date(2026, 12, 30)),
        (date(2026, 2, 13), 3, date(2026, 2, 25)),
        (date(2025, 2, 6), 3, date(2025, 2, 10)),
        (date(2026, 12, 26), 1, date(2026, 12, 28)),
        (date(2027, 1, 4), -1, date(2026, 12, 31)),
        (date(2026, 12, 26), 0, date(2026, 12, 26)),
    ],
)
def test_counting_leaves_out_the_first_day_and_days_off(start, count, end):
    assert add_working_days(start, count) == end


def test_a_closure_is_a_day_off():
    closures = {date(2026, 12, 29)}
    assert not is_working_day(date(2026, 12, 29), closures)
    assert add_working_days(date(2026, 12, 24), 3, closures) == date(2026, 12, 31)


def test_past_the_end_of_the_known_calendar_only_weekends_are_off():
    assert add_working_days(date(2100, 12, 31), 5) == date(2101, 1, 7)


@given(st.dates(date(2020, 1, 1), date(2030, 1, 1)).filter(is_working_day), st.integers(-30, 30))
def test_counting_back_undoes_counting_on(day, count):
    assert add_working_days(add_working_days(day, count), -count) == day
