"""Finds the year, month and day in the many ways of writing them. Which days are allowed is for `dates` to say."""

import re
import unicodedata
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from onboarding.taiwan.errors import InvalidValue
from onboarding.taiwan.numerals import with_arabic_numerals
from onboarding.taiwan.text import parse_code

ROC_OFFSET = 1911
BUDDHIST_OFFSET = -543

_THAI_DIGITS = str.maketrans("๐๑๒๓๔๕๖๗๘๙", "0123456789")
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {name[:end]: n for n, name in enumerate(_MONTHS.split(), 1) for end in (3, 4, None)}
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_WEEKDAY_NUMBERS = {
    **{name[:end]: n for n, name in enumerate(_WEEKDAYS.split()) for end in (3, 4, 5, None)},
    **{name: n for n, name in enumerate("一二三四五六日")},
    "天": 6,
}

_WEEKDAY = re.compile(
    r"\(? ?(?:星期|週|周|禮拜)([一二三四五六日天]) ?\)?|\( ?([一二三四五六日]) ?\)"
    rf"|\(?\b({'|'.join(name for name in _WEEKDAY_NUMBERS if name.isascii())})\b\.?\)?"
)
_TIME = re.compile(
    r"(?:(?<=\d)t|(?<=[ 日號])|(?=[上下]午))(?:[上下]午 ?)?(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)"
    r"(?::[0-5]\d(?:\.\d+)?)?(?: ?[ap]m| ?(?P<zone>z|utc|[+-](?:0\d|1[0-4])(?::?[0-5]\d)?))?$"
)
_ERA = re.compile(
    r"^(?:(?P<roc>中華民國|民國|民国|民|r\.?o\.?c\.?|minguo)|(?P<buddhist>佛曆|พ\.?ศ\.?|b\.?e\.?)"
    r"|(?P<gregorian>西元|公元|西曆|a\.?d\.?)) ?"
)
_OFFSETS = {"roc": ROC_OFFSET, "gregorian": 0, "buddhist": BUDDHIST_OFFSET}
_SEPARATOR = r"(?: ?[-/.,。、‧·・_\\] ?| )"
_YEAR = rf"(?P<year>\d{{1,4}})(?: ?年 ?|{_SEPARATOR})"
_NAMED_MONTH = r"(?P<month>[a-z]+)\.?"
_ORDINAL_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"

_DAY_PATTERNS = (
    rf"{_YEAR}(?P<month>\d\d?)(?: ?月 ?|{_SEPARATOR})(?P<day>\d\d?) ?[日號号]?生?",
    # Six digits that start with 19 or 20 may be a Gregorian year and month.
    r"(?P<year>\d{3,4}|(?!19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)",
    rf"{_ORDINAL_DAY}(?: of)?{_SEPARATOR}?{_NAMED_MONTH}{_SEPARATOR}?(?P<year>[12]\d{{3}})",
    rf"{_NAMED_MONTH}{_SEPARATOR}?{_ORDINAL_DAY}{_SEPARATOR}(?P<year>[12]\d{{3}})",
    rf"(?P<year>[12]\d{{3}}){_SEPARATOR}?{_NAMED_MONTH}{_SEPARATOR}?{_ORDINAL_DAY}",
)
_MONTH_PATTERNS = (
    rf"{_YEAR}(?P<month>\d\d?) ?(?:月份?)?",
    r"(?P<year>[01]\d\d|(?:19|20)\d\d)(?P<month>\d\d)",
    rf"(?P<month>\d\d?){_SEPARATOR}(?P<year>[12]\d{{3}})",
    rf"{_NAMED_MONTH}{_SEPARATOR}?(?P<year>[12]\d{{3}})",
    rf"(?P<year>[12]\d{{3}}){_SEPARATOR}?{_NAMED_MONTH}",
)
# The same day in both calendars, as it is shown back.
_TWICE = re.compile(r"([^()]+)\(([^()]*\d[^()]*)\)")
_YEAR_LAST = re.compile(rf"(\d\d?){_SEPARATOR}(\d\d?){_SEPARATOR}([12]\d{{3}})")


@dataclass(frozen=True)
class Spelling:
    """What was written, with the year made Gregorian. It need not be a day that exists."""

    year: int
    month: int
    day: int | None
    weekday: int | None
    zoned_time: str | None  # In ISO 8601, when a time came with its zone.
    # Two digits and no calendar named: the writer may have meant a short Gregorian year, or the day.
    year_is_guessed: bool = field(compare=False)


def read_spelling(text: str) -> Spelling | None:
    """None when the text looks like neither a day nor a month."""
    # NFKC spells out ㈠ and ㋂. It would also turn a footnote's mark into a digit, and 1/1² into the 12th.
    text = "".join(each if each.isdigit() else unicodedata.normalize("NFKC", each) for each in parse_code(text)).lower()
    _refuse_other_calendars(text)
    if both := _TWICE.fullmatch(text):
        first, second = _read(both[1]), _read(both[2])
        return replace(first, year_is_guessed=False) if first and first == second else None
    return _read(text)


def _read(text: str) -> Spelling | None:
    text, weekday = _take_weekday(text)
    text, zoned_time = _take_time(text)
    text = with_arabic_numerals(re.sub("(?<![西公])元(?= ?[年月])", "1", text)).translate(_THAI_DIGITS).strip(" ,.。")
    era = _ERA.match(text)
    text = _year_first(text[era.end() :] if era else text)
    for pattern in _DAY_PATTERNS + _MONTH_PATTERNS:
        if found := re.fullmatch(pattern, text):
            month = int(found["month"]) if found["month"].isdigit() else _MONTH_NUMBERS.get(found["month"])
            day = int(found["day"]) if "day" in found.groupdict() else None
            if month is not None:
                guessed = not era and len(found["year"]) < 3
                return Spelling(_gregorian_year(found["year"], era), month, day, weekday, zoned_time, guessed)
    return None


def _refuse_other_calendars(text: str) -> None:
    if "學年" in text:
        raise InvalidValue(_("An academic year spans two calendar years. Give the calendar year and the month."))
    if re.search("農曆|陰曆|舊曆|[正臘閏]月|月初[一二三四五六七八九十0-9]", text):
        raise InvalidValue(_("This is a lunar date. Give the solar date, as printed on official papers."))


def _take_weekday(text: str) -> tuple[str, int | None]:
    found = _WEEKDAY.search(text)
    if found is None:
        return text, None
    rest = f"{text[: found.start()].strip()} {text[found.end() :].strip()}".strip()
    return rest, _WEEKDAY_NUMBERS[found[1] or found[2] or found[3]]


def _take_time(text: str) -> tuple[str, str | None]:
    found = _TIME.search(text)
    if found is None:
        return text, None
    zone = "Z" if found["zone"] in ("z", "utc") else found["zone"]
    return text[: found.start()], f"{found['hour']:0>2}:{found['minute']}{zone}" if zone else None


def _year_first(text: str) -> str:
    """Turns 25/12/1996 and 12/25/1996 round, since each has only one reading."""
    found = _YEAR_LAST.fullmatch(text)
    if found is None:
        return text
    month, day = sorted((int(found[1]), int(found[2])))
    if month != day and day <= 12:
        raise InvalidValue(
            _("The day and the month could be either way round. Write the year, the month, then the day.")
        )
    return f"{found[3]}-{month}-{day}"


def _gregorian_year(written: str, era: re.Match[str] | None) -> int:
    year = int(written)
    # Thailand counts by the Buddhist era, whose years are too far ahead to be taken for Gregorian ones.
    calendar = "roc" if year < 1000 else "gregorian" if year < 2400 else "buddhist"
    if era and not era[calendar]:
        raise InvalidValue(_("The year does not fit the calendar named before it. Give just the four-digit year."))
    # Nobody means ROC 3 by 03/07/05.
    if not era and year < 10 and len(written) < 3:
        raise InvalidValue(_("It is not clear which number is the year. Start with the four-digit year."))
    return year + _OFFSETS[calendar]
