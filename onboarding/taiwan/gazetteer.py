"""The 22 cities and counties and their 368 districts, and every name that each of them goes by."""

import re
from collections.abc import Iterable
from pathlib import Path

_OTHER_CITY_NAMES = {
    "臺北市": ("北市",),
    "新北市": ("臺北縣", "北縣", "Taipei County"),
    "桃園市": ("桃園縣", "桃市", "Taoyuan County"),
    "臺中市": ("臺中縣", "中市", "Taichung County"),
    "臺南市": ("臺南縣", "南市", "Tainan County"),
    "高雄市": ("高雄縣", "高市", "Kaohsiung County"),
    "新竹市": ("竹市",),
    "新竹縣": ("竹縣",),
    "嘉義市": ("嘉市",),
    "嘉義縣": ("嘉縣",),
    "宜蘭縣": ("Ilan", "Ilan County"),
    "連江縣": ("馬祖", "Matsu"),
}
# This 三民鄉 did not become 三民區, which is another part of Kaohsiung.
_OTHER_DISTRICT_NAMES = {"那瑪夏區": ("三民鄉",), "淡水區": ("Danshui", "Danshui District")}
_ENGLISH_ENDINGS = {"區": ("District", "Dist"), "鄉": ("Township",), "鎮": ("Township", "Town"), "市": ("City",)}
_USUAL_CHARACTERS = str.maketrans("台县区乡镇东云义兰园门连莲恒嵋裏洲", "臺縣區鄉鎮東雲義蘭園門連蓮恆眉裡州")
COUNTRY = "(?:中華民國)? ?(?:[臺台]灣省?|福建省)?"


def cities_called(name: str) -> list[str]:
    key = re.sub(f"^{COUNTRY}|taiwan(?:roc)?$", "", _key(name))
    return [city for city, keys in _CITY_KEYS.items() if key in keys]


def districts_called(name: str) -> list[str]:
    """A city may come first, as it does in an address."""
    key = _key(name)
    if found := _best_matches(key, _DISTRICT_KEYS):
        return found
    cities = cities_called(key[:3])
    return _best_matches(key[3:], POSTAL_CODES[cities[0]]) if cities else []


def _best_matches(key: str, districts: Iterable[str]) -> list[str]:
    ranks = {name: _DISTRICT_KEYS[name][key] for name in districts if key in _DISTRICT_KEYS[name]}
    return [name for name, rank in ranks.items() if rank == min(ranks.values())]


def _key(name: str) -> str:
    return re.sub("[ .,'’()-]", "", name).lower().translate(_USUAL_CHARACTERS)


def _city_keys(city: str, english: str) -> set[str]:
    return set(map(_key, (city, city[:-1], english, english.rpartition(" ")[0], *_OTHER_CITY_NAMES.get(city, ()))))


def _district_keys(name: str, romanised: str) -> dict[str, int]:
    """Each key with its rank. A present name beats one without its ending, which beats a township's former name."""
    stem, ending = name[:-1], name[-1]
    present = [name, *(romanised + word for word in _ENGLISH_ENDINGS[ending]), *_OTHER_DISTRICT_NAMES.get(name, ())]
    former = [stem + earlier for earlier in "鄉鎮市" if ending in "區市" and earlier != ending]
    return {
        _key(spelling): rank for rank, names in enumerate((present, (stem, romanised), former)) for spelling in names
    }


def _load() -> tuple[dict[str, str], dict[str, dict[str, str]], dict[str, str]]:
    cities, postal_codes, romanised = {}, {}, {}
    _comment, *blocks = Path(__file__).with_name("districts.txt").read_text(encoding="utf-8").strip().split("\n\n")
    for block in blocks:
        heading, *entries = re.split("[|\n]", block)
        city, english = heading.split(" ", 1)
        rows = [entry.split() for entry in entries]
        cities[city] = english
        postal_codes[city] = {name: code for code, name, _latin in rows}
        for _code, name, latin in rows:
            romanised[name] = latin
    return cities, postal_codes, romanised


CITIES, POSTAL_CODES, ROMANISED = _load()
_CITY_KEYS = {city: _city_keys(city, english) for city, english in CITIES.items()}
_DISTRICT_KEYS = {name: _district_keys(name, romanised) for name, romanised in ROMANISED.items()}
