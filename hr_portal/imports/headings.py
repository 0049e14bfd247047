"""What a heading means. A word that is not known is never dropped, since it may say whose the column is."""

import re
from collections.abc import Collection, Sequence
from enum import IntEnum
from typing import NamedTuple

from hr_portal.imports.columns import CHOOSABLE, COLUMNS, NEUTRAL, PEOPLE, Column
from onboarding.taiwan.text import fold

LONGEST_HEADING = 80

QUALIFIER = re.compile(
    "(直屬|部門|單位)?主管|(緊急)?[聯連]絡人|緊急|公司|公務|能力|專長|家屬|眷屬|配偶|推薦人|介紹人|仲介|"
    "manager|supervisor|emergency( contact)?|company|work|office|skill|spouse|referee|broker",
    re.IGNORECASE,
)
_BRACKETED = re.compile(r"[(\[【].*?[)\]】]")
# A remark on how to fill the column in, or an example.
_INSTRUCTION = re.compile(r".(請|例|如|格式|please|e\.?g\b|format|.*(\d\d|@))", re.IGNORECASE)


class Fit(IntEnum):
    # It has a remark that is not understood.
    DOUBTFUL = 0
    POSSIBLE = 1
    CERTAIN = 2


class Meaning(NamedTuple):
    column: Column
    fit: Fit


_ALLOWED = {c: set(f"{c.words} {c.fallbacks} {c.extras} {c.marks} {NEUTRAL}".split()) for c in CHOOSABLE.values()}
_WORD = re.compile("|".join(sorted(set().union(*_ALLOWED.values()), key=len, reverse=True)))


def heading_key(heading: str) -> str:
    return re.sub(r"[\W_]", "", fold(heading).casefold())


def recognise(heading: str) -> Meaning | None:
    if not heading or len(heading) > LONGEST_HEADING:
        return None
    heading = _BRACKETED.sub(_unless_instruction, fold(heading))
    if meaning := _meaning(heading_key(heading)):
        return meaning
    bare = _BRACKETED.sub("", heading)
    meaning = _meaning(heading_key(bare)) if bare != heading else None
    return Meaning(meaning.column, Fit.DOUBTFUL) if meaning else None


def is_heading_words(text: str) -> bool:
    """Such as 中文 or 主管, which head nothing alone."""
    text = text[:LONGEST_HEADING]
    return bool(_words(heading_key(text)) or QUALIFIER.search(text))


def lacking(names: Collection[str]) -> list[Column]:
    """The required columns that are not among these."""
    has_name = "other_name" in names or ("family_name" in names and "given_name" in names)
    return [c for c in COLUMNS if c.required and c.name not in names and not (c.name == "name" and has_name)]


def named(cells: Sequence[str]) -> set[str]:
    """The columns that these cells would head."""
    return {meaning.column.name for meaning in map(recognise, cells) if meaning}


def quotable(text: str) -> str:
    """Without what would upset a terminal, a page or the database."""
    return "".join(character if character.isprintable() else " " for character in text[:LONGEST_HEADING])


def _unless_instruction(remark: re.Match[str]) -> str:
    return "" if _INSTRUCTION.match(remark[0]) and not QUALIFIER.search(remark[0]) else remark[0]


def _words(key: str) -> set[str]:
    """None at all, unless every one is known."""
    words = _WORD.findall(key)
    return set(words) if "".join(words) == key else set()


def _meaning(key: str) -> Meaning | None:
    if key in PEOPLE:
        return Meaning(CHOOSABLE["name"], Fit.POSSIBLE)
    words = _words(key)
    for column, allowed in _ALLOWED.items():
        if words and words <= allowed and not (column.marks and words.isdisjoint(column.marks.split())):
            if words.intersection(column.words.split()):
                return Meaning(column, Fit.CERTAIN)
            if words.intersection(column.fallbacks.split()):
                return Meaning(column, Fit.POSSIBLE)
    return None
