from io import BytesIO

import pytest
from PIL import Image

from tests import cases, outside
from tests.accessibility import flaws
from tests.web.driving import Finger, invite

pytestmark = pytest.mark.real_clock


@pytest.fixture
def hire(browser, demo_server):
    [(_case, link)] = invite(demo_server, "MEI", "en", past_notice=True)
    hire = Finger(browser, demo_server)
    hire.page.goto(link)
    hire.visit("/me/step/documents")
    return hire


def shapes(hire):
    """Of the previews, in order."""
    hire.settle()
    addresses = hire.page.locator("#f-education_proof img").evaluate_all("all => all.map((one) => one.src)")
    return [Image.open(BytesIO(hire.page.request.get(address).body())).size for address in addresses]


def test_three_photos_are_chosen_and_arranged(hire):
    expect, field = outside.module("playwright.sync_api").expect, hire.page.locator("#f-education_proof")
    photos = [{"name": "a.png", "mimeType": "image/png", "buffer": cases.picture((side, 400))} for side in (301, 302)]

    with hire.page.expect_file_chooser() as chooser:
        hire.tick(hire.input("education_proof"))
    chooser.value.set_files(photos)
    expect(field).to_contain_text("2 pages", timeout=30_000)
    hire.upload(field.get_by_label("Photograph another page"), cases.picture((303, 400)))
    expect(field).to_contain_text("3 pages", timeout=30_000)
    for number, button in [(3, "Move up"), (1, "Rotate"), (3, "Remove")]:
        hire.press(field.get_by_role("group", name=f"Page {number}").get_by_role("button", name=button))
        hire.settle()

    assert shapes(hire) == [(400, 301), (303, 400)]
    expect(field.get_by_role("button", name="Undo")).to_be_focused()
    assert flaws(hire.page) == []
    hire.press(field.get_by_role("button", name="Undo"))
    assert shapes(hire) == [(400, 301), (303, 400), (302, 400)]
    assert hire.page.faults == []


def test_several_files_stop_at_the_first_that_is_refused(hire):
    expect, field = outside.module("playwright.sync_api").expect, hire.page.locator("#f-education_proof")
    good, other, broken = cases.picture((301, 400)), cases.picture((302, 400)), b"%PDF-1.7 broken"

    for contents, left_out in [((good, broken, other), "2.png, 3.png"), ((broken, other, good), "1.png, 2.png, 3.png")]:
        with hire.page.expect_file_chooser() as chooser:
            hire.tick(hire.input("education_proof"))
        files = enumerate(contents, start=1)
        chooser.value.set_files([{"name": f"{n}.png", "mimeType": "image/png", "buffer": file} for n, file in files])

        expect(field.locator(".error")).to_contain_text(f"Not uploaded: {left_out}", timeout=30_000)
        expect(field.locator(".error")).to_contain_text("PDF")
        expect(field.locator("progress")).to_be_hidden()
        assert shapes(hire) == [(301, 400)]


def test_the_browser_leaves_a_long_screenshot_its_width(hire):
    hire.upload(hire.input("education_proof"), cases.picture((1080, 9000), "WEBP"), "image/webp")
    hire.page.locator("#f-education_proof img").wait_for()

    copy = hire.page.request.get(f"{hire.server.url}/me/file/education_proof").body()

    assert Image.open(BytesIO(copy)).width == 1080
