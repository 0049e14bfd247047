"""What all the parsers promise, whatever they are given."""

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from onboarding.taiwan import banks, dates, emails, ids, names, phones, places, text
from onboarding.taiwan.errors import InvalidValue

SAMPLES = {
    text.parse_line: ["範例大學 資訊系"],
    names.parse_name: ["尤命·測試", "Nguyễn Thị Thử", "葛\U000e0100 明"],
    ids.parse_id_number: ["A100000010", "AC00000049"],
    ids.parse_passport_number: ["X1234567", "12E34567"],
    dates.parse_date: ["116年1月4日(一)", "2027-01-04T09:00:00+08:00", "7 March 1996", "一百零五年十二月廿一日"],
    dates.parse_birthday: ["民國85年3月7日", "0850307", "25/12/1996"],
    dates.parse_month: ["115/6", "June 2026"],
    phones.parse_mobile: ["0912-000-333", "+84 912 000 333"],
    phones.parse_phone: ["(02)2000-0123 分機 45", "0081 3 2000 0123"],
    emails.parse_email: ["Mei.Wang@example.com", "Mei <mailto:mei@example.com>"],
    places.parse_city: ["台北縣", "Taipei City"],
    places.parse_district: ["台北縣板橋市", "Da'an"],
    places.parse_postal_code: ["100-001"],
    places.parse_address: ["950台東縣台東市範例路１號"],
    banks.parse_bank_code: ["004-0000 臺灣銀行", "玉山"],
    banks.parse_bank_account: ["0001234-0056789"],
}
every_parser = pytest.mark.parametrize("parse", SAMPLES, ids=lambda parse: parse.__name__)
NEAR_MISSES = "0019 -+./:,#@'\"=()eExtz十百年月台．·０\u0301\u200b\ufe00\u3000"


@st.composite
def slips(draw, samples):
    """A good value with a few characters put in, left out or replaced. Pure noise seldom gets past the first check."""
    typed = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(0, 3))):
        place = draw(st.integers(0, len(typed)))
        inserted = draw(st.text(NEAR_MISSES, max_size=2) | st.characters())
        typed = typed[:place] + inserted + typed[place + draw(st.integers(0, 1)) :]
    return typed


def written_out(stored):
    return "".join(filter(None, stored)) if isinstance(stored, tuple) else str(stored)


@every_parser
@given(data=st.data())
def test_any_text_gives_a_stable_value_or_a_message_that_does_not_repeat_it(parse, data):
    typed = data.draw(slips(SAMPLES[parse]) | st.text(st.characters()))
    try:
        stored = parse(typed)
    except InvalidValue as error:
        message = str(error)
        assert len(typed) < 5 or typed not in message
    else:
        assert parse(written_out(stored)) == stored


@every_parser
def test_padding_and_invisible_characters_make_no_difference(parse):
    for sample in SAMPLES[parse]:
        assert parse(f"\ufeff\u3000{sample[:2]}\u200b{sample[2:]}\u00a0\r\n") == parse(sample)


@every_parser
@pytest.mark.parametrize("character", ["\x00", "\x1b", "\x1f", "\x7f", "\x9b", "\ud800", "\uffff"], ids=ascii)
def test_a_character_that_cannot_be_stored_is_refused(parse, character):
    with pytest.raises(InvalidValue, match="control character"):
        parse(SAMPLES[parse][0] + character)


@every_parser
def test_a_huge_value_is_refused_for_its_length(parse):
    with pytest.raises(InvalidValue, match="far too long"):
        parse("1" * 1_000_000)


@every_parser
def test_a_message_is_in_the_active_language(parse):
    with translation.override("zh-hant"), pytest.raises(InvalidValue) as refusal:
        parse("\x00")
    assert "控制字元" in str(refusal.value)
