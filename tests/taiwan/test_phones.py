import phonenumbers
import pytest
from hypothesis import given
from hypothesis import strategies as st

from onboarding.taiwan.errors import InvalidValue
from onboarding.taiwan.phones import parse_mobile, parse_phone
from tests.taiwan.cases import refused_for, stored_as


@stored_as(
    {
        "0912000333": [
            "0912000333",
            "０９１２０００３３３",
            "0912-000-333",
            "0912.000.333",
            "(0912) 000–333",
            "\u202a0912 000 333\u202c",
            "+886 912 000 333",
            "+886 (0)912 000 333",
            "+886-0912-000-333",
            "(+886)912000333",
            "＋８８６９１２０００３３３",
            "886912000333",
            "8860912000333",
            "00886912000333",
            "002886912000333",
            "011 886 912 000 333",
            "912000333",
            "912000333.0",
            "'0912000333",
            '="0912000333"',
            "tel:+886912000333",
            "手機：0912000333",
        ],
        "+84912000333": ["+84 912 000 333", "+84 (0)912 000 333", "0084912000333", "002 84 912000333"],
        "+12025550123": ["+1 (202) 555-0123"],
    }
)
def test_a_mobile_is_stored_one_way(typed, stored):
    assert parse_mobile(typed) == parse_phone(typed) == stored


@refused_for(
    {
        "10 digits": ["091200033", "09120003334", "84912000333", "+84 912 000 33", "+999 1234567", "+", ""],
        "landline": ["02-2000-0123", "0800-000-123", "+81 3 2000 0123"],
        "no extension": ["0912000333#12"],
        "rounded": ["9.12E+08", "8.86912E+11"],
        "masked": ["0912***333"],
        "more here than one": ["0912000333/0933000444", "0912000333、0933000444", "0912000333 媽媽", "O912000333"],
    }
)
def test_a_wrong_mobile_is_explained(typed, cause):
    with pytest.raises(InvalidValue, match=cause):
        parse_mobile(typed)


@stored_as(
    {
        "0220000123": [
            "(02)2000-0123",
            "（０２）２０００－０１２３",
            "+886 2 2000 0123",
            "220000123",
            "TEL: 02 2000 0123",
        ],
        "0220000123#45": [
            "02-2000-0123#45",
            "02-2000-0123＃４５",
            "02-20000123 分機 45",
            "02-20000123轉45",
            "02-20000123轉分機45",
            "02-20000123（分機：45）",
            "+886-2-2000-0123 ext. 45",
            "02-2000-0123, Ext 45",
            "02-2000-0123 x45",
            "tel:+886-2-2000-0123;ext=45",
            "02-2000-0123 分機#45",
        ],
        "0220000123#007": ["02-2000-0123#007"],
        "083622012": ["0836-22012"],
        "037320123": ["(037)320-123"],
        "0492200123": ["049-2200123"],
        "+81320000123#45": ["+81 3 2000 0123 ext 45"],
        "+390620000123": ["+39 06 2000 0123"],
    }
)
def test_a_landline_keeps_its_area_code_and_extension(typed, stored):
    assert parse_phone(typed) == stored


@refused_for(
    {
        "area code is missing": ["2000-0123", "3732-0123", "320123", "2000-0123#45"],
        "not a valid phone": ["02-2000-012", "02-2000-01234", "110", "#45"],
        "more here than one": ["02-2000-0123~4", "02-2000-0123#45#46", "02-2000-0123 分機", "1-800-EXAMPLE"],
    }
)
def test_a_wrong_phone_number_is_explained(typed, cause):
    with pytest.raises(InvalidValue, match=cause):
        parse_phone(typed)


@given(st.sampled_from(sorted(phonenumbers.SUPPORTED_REGIONS - {"TW"})))
def test_a_number_from_any_country_is_stored_as_e164(region):
    number = phonenumbers.example_number(region)
    typed = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.INTERNATIONAL)
    assert parse_phone(typed) == phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
