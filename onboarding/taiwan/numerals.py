"""Chinese numerals, as far as dates need them."""

import re

# Includes the banker's forms, and what people type for 〇 and 一 when they cannot find them.
_DIGITS = str.maketrans("〇零○◯一壹ㄧ二貳兩三參叁四肆五伍六陸七柒八捌九玖拾佰仟", "0000111222333445566778899十百千")
_TENS = str.maketrans({"廿": "2十", "卄": "2十", "卅": "3十"})
_NUMBER = re.compile("[0-9十百千]+")
# A last digit needs 十 or 零 before it: 一百一 is 110 in speech, and may be meant as 101.
_COUNTED = re.compile(r"(?:([1-9])千)?(?:([1-9])百)?0?(?:([1-9]?)(十))?((?<=[0十])[1-9])?")
# 1/2六 is a Saturday, not the 26th. A zero may be of either sort, as in 2○27 and 一0五.
_MIXED = re.compile("[1-9][一二三四五六七八九十]|[一二三四五六七八九十][1-9]")


def with_arabic_numerals(text: str) -> str:
    """八十五, 一百零五, 一〇五 and 廿一 as 85, 105, 105 and 21. What is no clear number keeps its 十, 百 or 千."""
    if _MIXED.search(text):
        return text
    return _NUMBER.sub(_as_digits, text.translate(_DIGITS).translate(_TENS))


def _as_digits(number: re.Match[str]) -> str:
    counted = None if number[0].isdigit() else _COUNTED.fullmatch(number[0])
    if counted is None:
        return number[0]
    thousands, hundreds, tens, ten, units = counted.groups()
    return str(int(f"{thousands or 0}{hundreds or 0}{tens or int(bool(ten))}{units or 0}"))
