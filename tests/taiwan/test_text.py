import pytest
from hypothesis import given
from hypothesis import strategies as st

from onboarding.taiwan.text import fold, is_blank, parse_line
from tests.taiwan.cases import stored_as


@stored_as(
    {
        "Yes": ["Ｙｅｓ", " Yes\u3000", "\ufeffY\u200bes\r\n", "\u202aYes\u202c", "Yes\ufe0f"],
        "1-2": ["１－２", "1–2", "1−2", "1﹣2", "١-٢"],
        "役畢(含替代役)": ["役畢（含替代役）"],
        "大學": ["\u2f24學"],
        "1²": ["1²"],
    }
)
def test_fold_gives_one_form_to_compare(typed, stored):
    assert fold(typed) == stored


@stored_as(
    {
        "範例大學 資訊系": [" 範例大學\u3000\u3000資訊系 ", "範例大學\r\n\t資訊系", "範例\u2f24學 \u200b\u00a0資訊系"],
        "範例（股）公司，台北。": ["範例（股）公司，台北。"],
        "Chief Officer": ["Chief O\ufb03cer", "Chief\u2028Of\u00adficer", "\u202eChief Officer"],
        "\ufa19岡": ["\ufa19岡"],
        "<b>=1+1</b>": ["<b>=1+1</b>"],
    }
)
def test_a_line_is_tidied_and_otherwise_kept(typed, stored):
    assert parse_line(typed) == stored


@pytest.mark.parametrize("typed", ["", " ", "\u3000", "\t\r\n", "\u200b\ufeff", "\u3164", "\u2800", " \ufe00 "])
def test_white_space_and_invisible_characters_are_blank(typed):
    assert is_blank(typed)


@pytest.mark.parametrize("typed", ["0", "-", "\x00", "\x1f", "\ud800"])
def test_anything_else_is_not_blank(typed):
    assert not is_blank(typed)


@given(st.text(st.characters()))
def test_folding_twice_changes_nothing(typed):
    assert fold(fold(typed)) == fold(typed)
