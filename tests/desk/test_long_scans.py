import pytest

from tests.desk.test_browser import signed_in

pytestmark = pytest.mark.real_clock

UPLOADS = """
from PIL import Image
from fixtures import cases
from fixtures.people import LIN
from onboarding.services.documents import document_upload
from tests.uploads import saved
person = LIN.but("long.screenshot@example.com", id_number="A100000001", bank_account="000424242424")
case = cases.fill(cases.invited(person), person)
content = saved(Image.new("L", (1080, 9000), "white"), "PNG")
document_upload(case_id=case.pk, actor=cases.HIRE, key="bank_proof", content=content)
print(case.pk)
"""


def test_a_long_screenshot_opens_at_its_top_in_full_width_and_scrolls(browser, demo_server):
    case = demo_server.python(UPLOADS).split()[-1]
    page = signed_in(browser, demo_server)
    page.goto(f"/admin/onboarding/case/{case}/change/")
    stage = page.locator(".evidence", has=page.locator("#item-bank_account")).locator(".stage")
    stage.hover()
    stage.and_(page.locator(".zoomed")).wait_for()
    frame, picture = stage.bounding_box(), stage.locator("img").bounding_box()

    assert 0.9 * frame["width"] < picture["width"] <= frame["width"]
    assert picture["y"] == pytest.approx(frame["y"], abs=2)
    stage.dispatch_event("wheel", {"deltaY": 500})
    assert stage.locator("img").bounding_box()["y"] == pytest.approx(picture["y"] - 500, abs=2)
    assert page.faults == []
