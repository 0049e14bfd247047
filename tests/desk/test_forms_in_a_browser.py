"""What the desk's script adds to its forms."""

import pytest

from tests import outside
from tests.desk.test_browser import button, signed_in
from tests.web.driving import on_server

pytestmark = pytest.mark.real_clock

RETURNED_AND_SUBMITTED = """
from tests.cases import submitted
first = cases.send_back(submitted(people.PASUYA), mobile=ReturnReason.MISMATCH, photo=ReturnReason.CROPPED)
print(json.dumps([first.pk, submitted(people.PASUYA).pk]))
"""


def test_a_deadline_that_was_typed_on_a_stale_page_is_still_there_after_the_refusal(browser, demo_server):
    case = on_server(demo_server, "from datetime import date; print(cases.invited(people.MEI, date(2099, 2, 1)).pk)")
    address = f"/admin/onboarding/case/{case}/letter/"
    page = signed_in(browser, demo_server)
    stale = page.context.new_page()
    for tab in (page, stale):
        tab.goto(address)

    for tab, day in ((page, "2099-01-04"), (stale, "2099-01-05")):
        tab.fill("[name=due]", day)
        button(tab, "延長期限").click()
        tab.wait_for_selector(".messagelist")
    stale.wait_for_load_state()

    assert stale.locator(".messagelist .error").count() == 1
    assert stale.input_value("[name=due]") == "2099-01-05"
    assert page.faults == []


def test_ticks_outlast_another_case_and_a_correction_which_leads_back_to_its_item(browser, demo_server):
    first, second = on_server(demo_server, RETURNED_AND_SUBMITTED)
    page = signed_in(browser, demo_server)
    for case, key in ((second, "gender"), (first, "name")):
        page.goto(f"/admin/onboarding/case/{case}/change/")
        page.check(f"[name=keys][value={key}]")
        page.fill(f"[name=note-{key}]", "請再確認")

    page.click("#item-mobile .author a")
    page.fill("[name=mobile]", "0912000444")
    with page.expect_navigation():
        button(page, "儲存更正").click()

    outside.module("playwright.sync_api").expect(page.locator("#item-mobile")).to_be_in_viewport()
    assert page.evaluate("scrollY") > 0
    for case, key in ((first, "name"), (second, "gender")):
        page.goto(f"/admin/onboarding/case/{case}/change/?everything")
        assert (page.is_checked(f"[name=keys][value={key}]"), page.input_value(f"[name=note-{key}]")) == (
            True,
            "請再確認",
        )
