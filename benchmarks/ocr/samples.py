"""Specimens of invented people, with the values that are printed on them and the ways of typing those wrong."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random
from string import ascii_uppercase, digits

from fixtures import specimens

SURNAMES = (
    "陳林黃張李王吳劉蔡楊許鄭謝郭洪曾邱廖賴周徐蘇葉莊呂江何蕭羅高潘簡"
    "朱鍾游彭詹胡施沈余盧梁趙顏柯翁魏孫戴范方宋鄧杜傅侯曹薛丁卓溫凃"
)
GIVEN = "家俊志冠承柏彥宗建文宏偉傑豪翰廷宇軒淑雅怡佳詩欣美惠婷君芬玲慧雯萱涵珮佩瑋暐緯晴睛鈺妤好昱堃喆彣芃一士土玉峯峰"
WORDS = ("NGUYEN", "TRAN", "SANTOS", "MULLER", "OLIVIA", "MARIA", "THI", "VAN", "LINH", "JOHN", "DEWI", "SITI", "IVAN")
LOOK_ALIKES = (
    *("0O", "0D", "OQ", "1I", "IL", "17", "2Z", "5S", "8B", "6G", "38", "56", "08", "49", "UV", "MN", "EF", "PR", "CG"),
    *("王玉", "士土", "珮佩", "瑋緯暐", "晴睛", "妤好", "峯峰", "黃黄", "溫温", "凃涂", "鍾鐘", "侯候", "余佘", "傅傳"),
    *("林杯", "陳陣", "楊揚", "李季", "吳吴", "呂吕", "彥彦", "廷延", "宇字", "玲鈴", "宏弘", "柏伯", "俊峻", "婷亭"),
)


@dataclass(frozen=True)
class Sample:
    kind: str
    image: bytes
    printed: dict[str, str]


def sample(number: int, random: Random) -> Sample:
    """Out of eight, three citizens' cards, a residence card, a passport and three passbooks."""
    kind = ("ID card", "passbook", "ID card", "residence card", "passbook", "ID card", "passport", "passbook")[
        number % 8
    ]
    name = random.choice(SURNAMES) + "".join(random.choices(GIVEN, k=random.choice((1, 2, 2, 2, 2, 2))))
    if kind == "passbook":
        bank = random.choice(("700", "004", "822"))
        account = "".join(random.choices(digits, k=14 if bank == "700" else random.randint(10, 16)))
        image = specimens.passbook(name=name, bank_code=bank, account=account)
        return Sample(kind, image, {"name": name, "account": account})
    birthday = date(1960, 1, 1) + timedelta(random.randrange(17_000))
    letter, serial = random.choice(ascii_uppercase + "OI"), "".join(random.choices(digits, k=8))
    draw, id_number = {
        "ID card": (specimens.id_front, letter + random.choice("12") + serial),
        "residence card": (specimens.residence_card, letter + random.choice("89") + serial),
        "passport": (specimens.passport, letter + serial),
    }[kind]
    if kind != "ID card":
        name = " ".join(random.sample(WORDS, random.randint(2, 3)))
    image = draw(name=name, id_number=id_number, birthday=birthday)
    return Sample(kind, image, {"name": name, "ID number": id_number, "birthday": birthday.isoformat()})


def mistakes(field: str, value: str, random: Random) -> Iterator[tuple[str, str]]:
    """Each way of typing `value` wrong, with its result. Every look-alike is tried at every place."""
    alphabet = digits if field != "name" else ascii_uppercase if value.isascii() else GIVEN
    places = [place for place, character in enumerate(value) if character.isalnum()]
    wrong = []
    for place in places:
        before, right, after = value[:place], value[place], value[place + 1 :]
        wrong.append(("one character changed", before + random.choice(alphabet) + after))
        wrong += [("a look-alike", before + other + after) for like in LOOK_ALIKES if right in like for other in like]
        wrong.append(("two characters swapped", before + after[:1] + right + after[1:]))
        wrong.append(("one character left out", before + after))
        wrong += [("only a part", part) for part in (before, after, before[1:])]
    wrong.append(("one character too many", value + random.choice(alphabet)))
    for mistake, typed in dict.fromkeys(wrong):
        if typed.replace(" ", "") not in ("", value.replace(" ", "")) and (field != "birthday" or _is_date(typed)):
            yield mistake, typed


def _is_date(text: str) -> bool:
    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False
