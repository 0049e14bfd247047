"""Cities and counties, their districts, postal codes and addresses."""

import re
from pathlib import Path

from django.utils.translation import gettext as _

from onboarding.taiwan.errors import InvalidValue
from onboarding.taiwan.text import DASHES, WIDE_LETTERS_AND_DIGITS, parse_code, parse_line


def _load() -> tuple[dict[str, str], dict[str, dict[str, str]]]:
    english_names, postal_codes = {}, {}
    _comment, *blocks = Path(__file__).with_name("districts.txt").read_text(encoding="utf-8").split("\n\n")
    for block in blocks:
        heading, entries = block.split("\n", 1)
        city, english_names[city] = heading.split(" ", 1)
        postal_codes[city] = {entry[3:]: entry[:3] for entry in entries.split()}
    return english_names, postal_codes


CITIES, _DISTRICTS = _load()

_DISTRICT_NAMES = frozenset(name for names in _DISTRICTS.values() for name in names)
# 釣魚臺, 東沙 and 南沙 have codes without being districts.
_POSTAL_PREFIXES = {code for codes in _DISTRICTS.values() for code in codes.values()} | {"290", "817", "819"}
_OTHER_CITY_NAMES = {
    "臺北市": ("北市",),
    "新北市": ("臺北縣", "北縣", "taipeicounty"),
    "桃園市": ("桃園縣", "桃市", "taoyuancounty"),
    "臺中市": ("臺中縣", "中市", "taichungcounty"),
    "臺南市": ("臺南縣", "南市", "tainancounty"),
    "高雄市": ("高雄縣", "高市", "kaohsiungcounty"),
    "新竹市": ("竹市",),
    "新竹縣": ("竹縣",),
    "嘉義市": ("嘉市",),
    "嘉義縣": ("嘉縣",),
    "宜蘭縣": ("ilan", "ilancounty"),
    "連江縣": ("馬祖", "matsu"),
}
# Not 三民區, which is another part of Kaohsiung.
_RENAMED_DISTRICTS = {"三民鄉": "那瑪夏區"}
_USUAL_CHARACTERS = str.maketrans("台县区乡镇东云义兰园门连莲恒嵋裏洲", "臺縣區鄉鎮東雲義蘭園門連蓮恆眉裡州")
_COUNTRY = "(?:中華民國)? ?(?:[臺台]灣省?|福建省)?"
_ADDRESS_START = re.compile(rf"^([\d() -]*{_COUNTRY}[\d() -]*)(\w\w[縣市])?( ?)(台東市|台西鄉|霧台鄉)?")


def districts(city: str) -> dict[str, str]:
    """Each district's three-digit postal code. Empty for an unknown city."""
    return dict(_DISTRICTS.get(city, {}))


def parse_city(text: str) -> str:
    name = re.sub(f"^{_COUNTRY}|taiwan(?:roc)?$", "", _comparable(parse_code(text)))
    matches = [city for city, names in _CITY_NAMES.items() if name in names]
    if len(matches) > 1:
        raise InvalidValue(_("Both a city and a county have this name. Add 市 (City) or 縣 (County)."))
    if not matches:
        raise InvalidValue(_("Taiwan has no city or county of this name. Choose one of the 22, without the district."))
    return matches[0]


def parse_district(text: str) -> str:
    """Whether the district lies in the chosen city is for the caller to check, with `districts`."""
    name = _comparable(parse_code(text))
    matches = _districts_called(name, _DISTRICT_NAMES)
    for city, names in _CITY_NAMES.items():
        if not matches and name[:3] in names:
            matches = _districts_called(name[3:], frozenset(_DISTRICTS[city]))
    if len(matches) > 1:
        raise InvalidValue(_("Several districts have this name. Add its ending: 區, 鄉, 鎮 or 市."))
    if not matches:
        raise InvalidValue(
            _("Taiwan has no district of this name. Choose one from the city's list, by its Chinese name.")
        )
    return matches[0]


def parse_postal_code(text: str) -> str:
    code = re.sub("[ ()〒+-]", "", parse_code(text))
    if not re.fullmatch(r"\d{3}(\d{2,3})?", code):
        raise InvalidValue(_("A postal code has 3, 5 or 6 digits. The first three are enough."))
    if code[:3] not in _POSTAL_PREFIXES:
        raise InvalidValue(_("No postal code in Taiwan starts with these three digits. Check the district's code."))
    return code


def parse_address(text: str) -> str:
    """Free text, in Taiwan or abroad. 台 becomes 臺 only in a leading city and district: streets keep theirs."""
    address = parse_line(text).translate(WIDE_LETTERS_AND_DIGITS | DASHES)
    if not any(character.isalpha() for character in address):
        raise InvalidValue(_("There is no address here. Enter the street or village, and the house number."))
    if "***" in address:
        raise InvalidValue(_("Part of the address is masked. Enter it in full."))
    return _ADDRESS_START.sub(_with_official_names, address, count=1)


def _with_official_names(start: re.Match[str]) -> str:
    lead, city, space, district = start.groups("")
    return lead + re.sub("^台(?=[北中南東])", "臺", city) + space + district.replace("台", "臺")


def _comparable(name: str) -> str:
    return re.sub("[ .,'-]", "", name).lower().translate(_USUAL_CHARACTERS)


def _city_names(city: str) -> set[str]:
    english = CITIES[city]
    names = (city, city[:-1], english, english.rpartition(" ")[0], *_OTHER_CITY_NAMES.get(city, ()))
    return set(map(_comparable, names))


def _districts_called(name: str, among: frozenset[str]) -> list[str]:
    """By the present name, or else without its ending, or else as it was before a township became a 區 or a 市."""
    name = _RENAMED_DISTRICTS.get(name, name)
    promoted = (f"{name[:-1]}區", f"{name[:-1]}市") if name.endswith(("鄉", "鎮", "市")) else ()
    for spellings in ([name], [name + ending for ending in "區鄉鎮市"], promoted):
        found = [_DISTRICT_BY_SPELLING.get(spelling, "") for spelling in spellings]
        if matches := [district for district in found if district in among]:
            return matches
    return []


_CITY_NAMES = {city: _city_names(city) for city in CITIES}
_DISTRICT_BY_SPELLING = {_comparable(name): name for name in _DISTRICT_NAMES}
