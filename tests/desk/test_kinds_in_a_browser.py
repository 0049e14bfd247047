"""HR sets up a kind of hire in Chinese, with the scripts that redraw a condition and the preview."""

import pytest

from tests.accessibility import violations
from tests.desk.test_browser import button, signed_in

pytestmark = pytest.mark.real_clock


def test_a_question_with_a_condition_is_written_and_tried_on_accessible_pages(demo_server, browser):
    page, found = signed_in(browser, demo_server), []

    def check():
        assert page.faults == []
        found.extend((page.url, violation) for violation in violations(page))
        # axe tries inline styles, which the policy refuses.
        page.faults.clear()

    def follow(name):
        page.get_by_role("link", name=name).first.click()

    page.goto("/admin/setup/")
    follow("新增人員類別")
    page.get_by_label("中文名稱").fill("工讀生")
    button(page, "新增人員類別").click()
    follow("基本資料")
    check()
    follow("取消")
    follow("新增問題")
    assert not page.get_by_label("選項").is_visible()
    page.get_by_label("中文題目").fill("役別")
    page.get_by_label("放在哪一組").select_option("basic")
    page.get_by_label("顯示條件").select_option("gender")
    page.get_by_label("男", exact=True).check()
    check()
    button(page, "儲存到草稿").click()
    check()

    page.goto(page.get_by_role("link", name="預覽").get_attribute("href"))
    assert page.get_by_label("役別").count() == 0
    page.get_by_label("男", exact=True).check()
    page.get_by_label("役別").fill("替代役")
    check()

    assert found == []
