"""What the desk's script adds to its forms."""

import pytest

from tests.desk.test_browser import button, signed_in

pytestmark = pytest.mark.real_clock


def test_a_deadline_that_was_typed_on_a_stale_page_is_still_there_after_the_refusal(browser, demo_server):
    address = f"/admin/onboarding/case/{demo_server.invite('許新人', 'stale@example.com')['case']}/letter/"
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
