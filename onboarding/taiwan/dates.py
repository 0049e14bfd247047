"""Days and months, in the Gregorian calendar and that of the Republic of China (ROC), whose year 1 is 1912."""

from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from onboarding.taiwan.date_spellings import ROC_OFFSET, Spelling, read_spelling
from onboarding.taiwan.errors import InvalidValue

TAIPEI = ZoneInfo("Asia/Taipei")
FIRST_YEAR, LAST_YEAR = 1912, 2100
MAX_AGE = 100
# The ROC years that could also be a day, or a year of this century, all give a greater age.
LIKELY_AGE = 80


def today() -> date:
    return datetime.now(TAIPEI).date()


def parse_date(text: str) -> date:
    spelling = read_spelling(text)
    if spelling is None:
        raise InvalidValue(
            _("This cannot be read as a date. Write the year (ROC or Gregorian), month and day, with / between them.")
        )
    if spelling.day is None:
        raise InvalidValue(_("The day is missing. Write the year, month and day, with / between them."))
    return _existing_day(spelling)


def parse_birthday(text: str) -> date:
    birthday = parse_date(text)
    if birthday > today():
        raise InvalidValue(
            _("This date of birth is in the future. Check the year: two or three digits mean an ROC year.")
        )
    if age_on(birthday, today()) > MAX_AGE:
        raise InvalidValue(
            _("This date of birth is over a century ago. Check the year: two or three digits mean an ROC year.")
        )
    return birthday


def refuse_unlikely_birthday(text: str) -> None:
    """For somebody who is not expected to be old: 17/03/01 is ROC 17, and far more likely meant as 2017."""
    spelling = read_spelling(text)
    if spelling and spelling.year_is_guessed and age_on(_existing_day(spelling), today()) > LIKELY_AGE:
        message = _(
            "Read as an ROC year, this makes the person over %(age)d. Start with the four-digit year, "
            "or put ROC before the date if that is right."
        )
        raise InvalidValue(message % {"age": LIKELY_AGE})


def parse_month(text: str) -> str:
    """As YYYY-MM. A whole date is taken too, because a spreadsheet turns a month into one."""
    spelling = read_spelling(text)
    if spelling is None:
        raise InvalidValue(
            _("This cannot be read as a month. Write the year (ROC or Gregorian) and the month, with / between them.")
        )
    return f"{_existing_day(spelling):%Y-%m}"


def age_on(birthday: date, day: date) -> int:
    return day.year - birthday.year - ((day.month, day.day) < (birthday.month, birthday.day))


def roc_compact(day: date) -> str:
    """0850307, as government files have it."""
    return f"{day.year - ROC_OFFSET:03}{day:%m%d}"


def roc_text(day: date) -> str:
    return f"民國{day.year - ROC_OFFSET}年{day.month}月{day.day}日"


def both_calendars(day: date) -> str:
    """For showing a date back, so that someone who meant 1985 by 85 notices."""
    return _("%(iso)s (ROC %(roc_year)s/%(month)s/%(day)s)") % _parts(day, iso=day.isoformat())


def month_in_both_calendars(month: str) -> str:
    return _("%(iso)s (ROC %(roc_year)s/%(month)s)") % _parts(date.fromisoformat(f"{month}-01"), iso=month)


def _parts(day: date, iso: str) -> dict[str, int | str]:
    return {"iso": iso, "roc_year": day.year - ROC_OFFSET, "month": day.month, "day": day.day}


def _existing_day(spelling: Spelling) -> date:
    if not FIRST_YEAR <= spelling.year <= LAST_YEAR:
        raise InvalidValue(
            _("The year is not between 1912 and 2100. Write the year first, with / before the month and the day.")
        )
    try:
        day = date(spelling.year, spelling.month, 1 if spelling.day is None else spelling.day)
    except ValueError:
        raise InvalidValue(_("The calendar has no such month or day. Check them, and write the year first.")) from None
    if spelling.weekday not in (None, day.weekday()):
        raise InvalidValue(_("That date does not fall on that day of the week. Check which of them is right."))
    if spelling.zoned_time:
        moment = datetime.combine(day, time.fromisoformat(spelling.zoned_time))
        if moment.astimezone(TAIPEI).date() != day:
            raise InvalidValue(_("At that time it is another day in Taiwan. Give the date alone, without a time."))
    return day
