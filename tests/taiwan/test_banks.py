import pytest
from hypothesis import given
from hypothesis import strategies as st

from onboarding.taiwan.banks import BANKS, POST_OFFICE, parse_bank_account, parse_bank_code
from onboarding.taiwan.errors import InvalidValue
from tests.taiwan.cases import refused_for, stored_as


@stored_as(
    {
        ("004", None): ["004", "００４", "'004", "台灣銀行", "台銀", "Bank of Taiwan"],
        ("004", "0000"): ["0040000", "004-0000", "004 0000 臺灣銀行營業部"],
        (POST_OFFICE, None): ["700 中華郵政", "郵局(700)", "郵局", "中華郵政股份有限公司", "台北北門郵局"],
        ("822", None): ["（822）中國信託", "822-中信", "中國信託銀行", "中信銀", "CTBC Bank"],
        ("808", None): ["玉山", "玉山銀行 範例分行", "E.SUN"],
        ("081", None): ["匯豐銀行", "hsbc"],
        ("824", None): ["LINE Bank"],
        ("999", None): ["999", "999 範例農會"],
    }
)
def test_a_bank_code_is_found_with_its_branch(typed, stored):
    assert parse_bank_code(typed) == stored


@refused_for(
    {
        "3 digits": [
            "82",
            "4",
            "8220",
            "822000123456789",
            "004 005",
            "822****",
            "範例銀行",
            "銀行",
            "華",
            "中國銀行",
            "82 玉山",
            "",
        ],
        "different banks": ["822 玉山銀行", "808 中國信託銀行範例分行"],
    }
)
def test_an_unclear_bank_code_is_explained(typed, cause):
    with pytest.raises(InvalidValue, match=cause):
        parse_bank_code(typed)


def test_every_listed_bank_is_found_by_code_by_name_and_by_both():
    for code, name in BANKS.items():
        assert parse_bank_code(code) == parse_bank_code(name) == parse_bank_code(f"{code} {name}") == (code, None)


@stored_as(
    {
        "000123456789": [
            "000123456789",
            "０００１２３４５６７８９",
            "0001 2345 6789",
            "'000123456789",
            '="000123456789"',
            "帳號：000123456789",
        ],
        "00012340056789": ["0001234-0056789", "000123-4 005678-9", "局號0001234 帳號0056789"],
        "012345678901": ["012-34-567890-1", "012.345.678901", "012-345678901"],
    }
)
def test_an_account_keeps_its_zeros(typed, stored):
    assert parse_bank_account(typed) == stored


@refused_for(
    {
        "rounded": ["1.23457E+13", "1E+13", "1.23457e13"],
        "an amount": ["123456789012.0", "123,456,789,012"],
        "code seems to come first": [
            "(822)000123456789",
            "（８２２）000123456789",
            "822-000123456789",
            "700 0001234 0056789",
        ],
        "masked": ["********6789", "0001xxxx6789"],
        "only digits": ["OOO123456789", "000123456789 王小美", "00012345678¹"],
        "8 to 16": ["1234567", "1" * 17, ""],
    }
)
def test_a_doubtful_account_is_explained(typed, cause):
    with pytest.raises(InvalidValue, match=cause):
        parse_bank_account(typed)


@given(st.text("0123456789", min_size=8, max_size=16))
def test_plain_digits_are_always_an_account(account):
    assert parse_bank_account(account) == account
