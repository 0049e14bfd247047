"""The real OCR on generated specimens."""

from datetime import date
from io import BytesIO

import pytest
from PIL import Image, ImageDraw

from fixtures import specimens
from onboarding.assistants.scans.matching import find_birthday, find_id_number, find_name
from tests import outside

BIRTHDAY = date(1996, 3, 7)


@pytest.fixture
def read():
    outside.module("rapidocr")
    return outside.module("onboarding.assistants.scans.reader").read


def card(name="王小美"):
    return Image.open(BytesIO(specimens.id_front(name=name, id_number="O223456784", birthday=BIRTHDAY)))


@pytest.mark.parametrize("angle", [0, 97, 180, 262])
def test_values_are_found_and_marked_whichever_way_up_the_card_is(read, angle):
    photo = card().rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor="grey")
    page = read(photo)

    assert find_name("王小美", page)
    assert find_birthday(BIRTHDAY, page)
    printed = Image.new("1", specimens.CARD)
    ImageDraw.Draw(printed).rectangle((230, 475, 505, 525), fill=1)
    mark = find_id_number("O223456784", page)
    marked = (mark.left * photo.width, mark.top * photo.height, mark.right * photo.width, mark.bottom * photo.height)
    assert marked == pytest.approx(printed.rotate(angle, expand=True).getbbox(), abs=35)


@pytest.mark.parametrize(("printed", "typed"), [("賴彣芃", "賴芃"), ("高彥彣", "高彥"), ("王小一", "王小")])
def test_a_character_that_the_model_may_skip_still_counts(read, printed, typed):
    page = read(card(printed))

    assert find_birthday(BIRTHDAY, page)
    assert find_name(typed, page) is None


@pytest.mark.parametrize("size", [(1, 1), (4000, 3), (800, 600)])
def test_a_blank_page_of_any_shape_has_no_lines(read, size):
    assert read(Image.new("L", size, "white")) == []
