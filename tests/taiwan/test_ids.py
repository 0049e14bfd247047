from string import ascii_uppercase, digits

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onboarding.taiwan.errors import InvalidValue
from onboarding.taiwan.ids import IdKind, id_kind, id_sex, parse_id_number, parse_passport_number
from tests.taiwan.cases import refused_for, stored_as

stems = st.from_regex("[A-Z][1289A-D][0-9]{7}", fullmatch=True)


def completions(stem):
    return [stem + digit for digit in digits if id_kind(stem + digit)]


@pytest.mark.parametrize(
    ("number", "kind", "sex"),
    [
        ("A100000010", IdKind.NATIONAL_ID, "male"),
        ("F200000026", IdKind.NATIONAL_ID, "female"),
        ("M100000010", IdKind.NATIONAL_ID, "male"),
        ("I100000012", IdKind.NATIONAL_ID, "male"),
        ("Y200000011", IdKind.NATIONAL_ID, "female"),
        ("O200000015", IdKind.NATIONAL_ID, "female"),
        ("A800000032", IdKind.ARC, "male"),
        ("A870000015", IdKind.ARC, "male"),
        ("A900000034", IdKind.ARC, "female"),
        ("AA00000045", IdKind.OLD_ARC, "male"),
        ("AB00000047", IdKind.OLD_ARC, "female"),
        ("AC00000049", IdKind.OLD_ARC, "male"),
        ("AD00000041", IdKind.OLD_ARC, "female"),
    ],
)
def test_a_valid_number_tells_its_kind_and_sex(number, kind, sex):
    assert (parse_id_number(number), id_kind(number), id_sex(number)) == (number, kind, sex)


@pytest.mark.parametrize("number", ["", "A100000011", "A300000014", "X1234567", "A10000001０", "A100000010\n"])
def test_any_other_has_neither(number):
    assert (id_kind(number), id_sex(number)) == (None, None)


@stored_as(
    {
        "A100000010": ["Ａ１００００００１０", "A1 0000 0010", "A-100-000-010", "\u200eA100000010\r\n", "'A100000010"],
        "F200000026": ["f200000026", "ｆ200000026"],
    }
)
def test_an_id_number_is_folded(typed, stored):
    assert parse_id_number(typed) == stored


@refused_for(
    {
        "check digit": ["A100000011", "A800000033", "AC00000040", "B100000010"],
        "10 characters": ["A10000001", "A1000000100", "100000010", ""],
        "starts with a letter": ["0200000015", "1100000012"],
        "second character": ["A300000014", "AE00000043"],
        "last 8": ["A1OOOOOO10", "A1000000l0"],
        "masked": ["A10****010", "A10●●●●010"],
        "English letters": ["ㄇ100000010", "\u0410100000010", "ı100000012", "A100000010號"],
    }
)
def test_a_wrong_id_number_is_explained(typed, cause):
    with pytest.raises(InvalidValue, match=cause):
        parse_id_number(typed)


@given(stems)
def test_exactly_one_check_digit_fits(stem):
    assert len(completions(stem)) == 1


@given(stems)
def test_one_wrong_digit_is_caught_unless_its_weight_hides_it(stem):
    """Modulo 10, an even weight cannot see a digit that is out by five, nor the weight 5 one out by an even amount."""
    (number,) = completions(stem)
    for place, weight in zip(range(2, 10), (7, 6, 5, 4, 3, 2, 1, 1), strict=True):
        for digit in digits:
            hidden = (int(digit) - int(number[place])) * weight % 10 == 0
            assert bool(id_kind(number[:place] + digit + number[place + 1 :])) == hidden


def test_each_first_letter_has_its_own_value():
    """The expected digits are those that the npm package taiwan-id-validator accepts."""
    check_digits = "".join(completions(f"{letter}10000000")[0][-1] for letter in ascii_uppercase)
    assert check_digits == "12345678390012434567891902"


@stored_as(
    {"X1234567": ["x1234567", "Ｘ１２３４５６７", " X 123-4567 "], "001234567": ["001234567"], "12E34567": ["12e34567"]}
)
def test_a_passport_number_is_folded(typed, stored):
    assert parse_passport_number(typed) == stored


@refused_for(
    {
        "5 to 20": ["X123", "X" * 21],
        "masked": ["X12***67"],
        "English letters": ["ß1234567", "X1234567<"],
        "rounded": ["3.12E+08"],
    }
)
def test_a_wrong_passport_number_is_explained(typed, cause):
    with pytest.raises(InvalidValue, match=cause):
        parse_passport_number(typed)
