import pytest

from onboarding.taiwan.emails import parse_email
from onboarding.taiwan.errors import InvalidValue
from tests.taiwan.cases import refused_for, stored_as


@stored_as(
    {
        "Mei.Wang@example.com": [" Mei.Wang@Example.COM "],
        "mei@example.com": [
            "mei@example。com",
            "ｍｅｉ＠ｅｘａｍｐｌｅ．ｃｏｍ",
            "mei﹫example.com",
            "mei@example.com\u200b\n",
            "mailto:mei@example.com",
            "王小美 <mei@example.com>",
            '"Wang, Mei" <mei@example.com>;',
            "mei@example.com。",
        ],
        "o'example+hr@mail.example.com.tw": ["o'example+hr@mail.example.com.tw"],
    }
)
def test_an_address_is_stored_one_way(typed, stored):
    assert parse_email(typed) == stored


@refused_for(
    {
        "comma or a space": ["mei@example,com", "mei wang@example.com", "mei@example.com\r\nBcc: hr"],
        "Zhuyin": ["ㄩmei@example.com", "mei@example.comˇ", "小美@example.com", "mei@ex\u0430mple.com"],
        "exactly one @": ["mei.example.com", "mei@@example.com", "mei@example.com; ming@example.com", ""],
        "masked": ["m***@example.com"],
        "not a complete": [
            "mei@example",
            "mei@localhost",
            "@example.com",
            "mei..wang@example.com",
            "mei@[127.0.0.1]",
            '"mei"@example.com',
            "m" * 250 + "@example.com",
        ],
    }
)
def test_a_wrong_address_is_explained(typed, cause):
    with pytest.raises(InvalidValue, match=cause):
        parse_email(typed)
