from datetime import UTC, date, datetime

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from onboarding.taiwan import dates
from onboarding.taiwan.errors import InvalidValue
from tests.taiwan.cases import refused_for, stored_as

days = st.dates(date(1912, 1, 1), date(2100, 12, 31))


@stored_as(
    {
        "1996-03-07": [
            "1996-03-07",
            "1996/3/7",
            "1996.3.7",
            "1996. 3. 7.",
            "1996 3 7",
            "1996–03–07",
            "1996。3。7",
            "19960307",
            "1996年3月7日",
            "西元1996年3月7號",
            "公元 1996 年 03 月 07 日",
            "一九九六年三月七日",
            "一千九百九十六年三月七日",
            "85/3/7",
            "085.03.07",
            "８５／０３／０７",
            "0850307",
            "850307",
            "0085-03-07",
            "'0850307",
            "\u200e85/\u200e3/\u200e7",
            "民國85年3月7日",
            "中華民國 85 年 3 月 7 日生",
            "民85.3.7",
            "ROC 85/3/7",
            "R.O.C.85-03-07",
            "民國0850307",
            "民國八十五年三月七日",
            "八五年三月七日",
            "民國捌拾伍年參月柒日",
            "7 March 1996",
            "07-MAR-1996",
            "07MAR1996",
            "March 7, 1996",
            "Mar. 7th 1996",
            "7th of March, 1996",
            "1996 Mar 7",
            "2539/3/7",
            "25390307",
            "7 March 2539",
            "B.E. 2539-03-07",
            "พ.ศ. ๒๕๓๙/๓/๗",
            "Thursday, March 7, 1996",
            "1996-03-07T00:00:00Z",
            "1996-03-07T23:59:59.999+08:00",
        ],
        "2011-01-01": ["1000101", "民國一〇〇年一月一日", "民國一百年元月一日", "一○○年ㄧ月ㄧ日", "01/01/2011"],
        "2016-12-21": ["一百零五年十二月廿一日", "一0五年12月二十一日", "21/12/2016", "12/21/2016"],
        "2026-10-30": [
            "一百十五年十月卅日",
            "一百一十五年十月三十日",
            "二零二六年十月三十日",
            "二千零二十六年十月三十日",
        ],
        "2027-01-04": [
            "116/1/4",
            "116年1月4日(一)",
            "116年1月4日（星期一）",
            "116/1/4 週一",
            "116/1/4㈠",
            "2027-01-04 (Mon)",
            "2027-01-04 00:00:00",
            "2027/1/4 上午 12:00:00",
            "116年1月4日(一) 上午9:00",
            "2027/1/4 9:00 AM",
        ],
        "1912-01-01": ["民國元年一月一日", "民國1年1月1日", "0010101"],
        "1996-02-29": ["85/2/29", "29/2/2539"],
        "2100-12-31": ["189/12/31"],
    }
)
def test_a_date_is_read_however_it_is_written(typed, stored):
    assert dates.parse_date(typed).isoformat() == stored


@refused_for(
    {
        "either way round": ["03/07/1996", "3.7.1996"],
        "which number is the year": ["03/07/05", "3/7/96"],
        "cannot be read": [
            "35131",
            "",
            "下週一",
            "2027/1/1²",
            "2027/1/1①",
            "116/1/2六",
            "7-Mar-96",
            "7 Marzo 1996",
            "平成8年3月7日",
            "一百一年一月一日",
            "85/3/7~85/3/9",
            "1985-03-07 (ROC 85/3/7)",
            "****-03-07",
        ],
        "day is missing": ["85/3", "March 1996", "200112"],
        "no such month or day": ["86/2/29", "2100-02-29", "85/13/1", "85/4/31", "85/3/0", "13/13/1996"],
        "between 1912 and 2100": ["1996037", "1911-12-31", "2101-01-01", "0000-01-01", "03071996", "2644/1/1"],
        "does not fit the calendar": ["民國1996年3月7日", "西元85年3月7日", "西元2539年3月7日", "B.E. 1996/3/7"],
        "day of the week": ["116年1月4日(二)", "Sunday 4 January 2027"],
        "another day in Taiwan": ["2027-01-03T16:00:00.000Z", "2027-01-04T00:00:00+09:00"],
        "lunar": ["農曆85年1月18日", "85年正月十八", "八十五年三月初七"],
    }
)
def test_an_unclear_or_impossible_date_is_explained(typed, cause):
    with pytest.raises(InvalidValue, match=cause):
        dates.parse_date(typed)


@pytest.mark.parametrize("typed", ["2026-12-25", "1925-12-26"])
def test_a_birthday_may_be_today_or_that_of_someone_aged_100(typed):
    assert dates.parse_birthday(typed).isoformat() == typed


@refused_for({"future": ["2026-12-26", "116/1/1"], "over a century": ["1925-12-25", "12/3/7"]})
def test_any_other_birthday_is_refused(typed, cause):
    with pytest.raises(InvalidValue, match=cause):
        dates.parse_birthday(typed)


@stored_as(
    {
        "2026-06": [
            "2026-06",
            "2026/6",
            "115/6",
            "１１５．０６",
            "民國115年6月",
            "115年6月份",
            "一一五年六月",
            "11506",
            "202606",
            "06/2026",
            "June 2026",
            "Jun. 2026",
            "2026 Jun",
            "2026-06-01 00:00:00",
            "115/6/30",
        ],
        "2010-09": ["99/9", "09909", "Sept 2010"],
    }
)
def test_a_month_is_read_however_it_is_written(typed, stored):
    assert dates.parse_month(typed) == stored


@refused_for(
    {
        "academic year": ["114學年度", "114學年第2學期"],
        "cannot be read": ["2026", "115年", "9906", "Jun-26", "46174", "至今"],
        "no such month": ["115/13", "2024-25", "115/6/31"],
        "which number is the year": ["06/26"],
    }
)
def test_an_unclear_month_is_explained(typed, cause):
    with pytest.raises(InvalidValue, match=cause):
        dates.parse_month(typed)


@given(days)
def test_every_way_that_a_day_is_written_out_reads_back(day):
    for written in (
        day.isoformat(),
        dates.roc_compact(day),
        dates.roc_text(day),
        f"{day:%Y%m%d}",
        f"{day:%a %d %B %Y}",
    ):
        assert dates.parse_date(written) == day
        assert dates.parse_month(written) == f"{day:%Y-%m}"


def test_a_day_is_written_in_the_roc_calendar():
    assert dates.roc_compact(date(1996, 3, 7)) == "0850307"
    assert dates.roc_text(date(1996, 3, 7)) == "民國85年3月7日"


@pytest.mark.parametrize(
    ("language", "day", "month"),
    [
        ("en", "1996-03-07 (ROC 85/3/7)", "2026-06 (ROC 115/6)"),
        ("zh-hant", "民國85年3月7日（1996-03-07）", "民國115年6月（2026-06）"),
    ],
)
def test_both_calendars_are_shown_back_and_can_be_pasted_in(language, day, month):
    with translation.override(language):
        assert dates.both_calendars(date(1996, 3, 7)) == day
        assert dates.month_in_both_calendars("2026-06") == month
    assert (dates.parse_date(day), dates.parse_month(month)) == (date(1996, 3, 7), "2026-06")


def test_the_day_turns_at_midnight_in_taipei(clock):
    clock.move_to(datetime(2026, 12, 25, 15, 59, tzinfo=UTC).timestamp())
    assert dates.today() == date(2026, 12, 25)
    clock.shift(60)
    assert dates.today() == date(2026, 12, 26)


@pytest.mark.parametrize(
    ("birthday", "day", "age"),
    [
        (date(2009, 1, 4), date(2027, 1, 3), 17),
        (date(2009, 1, 4), date(2027, 1, 4), 18),
        (date(2008, 2, 29), date(2026, 2, 28), 17),
        (date(2008, 2, 29), date(2026, 3, 1), 18),
    ],
)
def test_age_goes_up_on_the_birthday(birthday, day, age):
    assert dates.age_on(birthday, day) == age
