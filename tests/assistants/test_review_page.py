"""The running product, its second worker and a real browser."""

import pytest
from django.urls import reverse

from tests import outside
from tests.assistants.fake_ollama import PLAN, says
from tests.browser import new_page
from tests.server import Server

SUBMIT_A_CASE = """
from django.contrib.auth.models import User
from fixtures import cases
from fixtures.people import MEI

User.objects.create_superuser("hr", password="only for this test")
case = cases.fill(cases.invited(MEI), MEI.but(MEI.email, name="王小梅"), files=MEI.files())
print(cases.submit(case).pk)
"""


def reload_until(page, text):
    for _ in range(200):
        if page.get_by_text(text).count():
            return
        page.wait_for_timeout(1000)
        page.reload()
    pytest.fail(f"The page never showed {text}")


@pytest.mark.real_clock
def test_hr_sees_the_marks_and_the_brief_and_can_ask_again_after_a_failure(ollama, browser, tmp_path):
    outside.module("rapidocr")
    ollama.replies = [says("{"), says("{"), says(PLAN | {"goal": "<b>如期到職</b>"})]
    server = Server(tmp_path, BAODAO_LLM_URL=ollama.url, BAODAO_OCR="on", BAODAO_REQUIRE_MFA="off")
    with server.running("serve", "--only", "web", "--only", "worker"):
        case_id = int(server.python(SUBMIT_A_CASE))
        page = new_page(browser)
        page.goto(server.url + reverse("admin:onboarding_case_change", args=[case_id]))
        page.fill("[name=username]", "hr")
        page.fill("[name=password]", "only for this test")
        page.press("[name=password]", "Enter")
        page.wait_for_selector("#brief")

        reload_until(page, "PM Agent 回覆格式不正確，請重新產生。")
        assert page.get_by_text("影像上有找到", exact=True).count() == 2
        assert page.get_by_text("影像上沒找到，請人工查看").count() == 1
        assert page.locator("[data-scan] rect").count() == 2

        page.get_by_role("button", name="重新產生").click()
        page.wait_for_load_state()
        reload_until(page, "<b>如期到職</b>")
        assert "由語言模型撰寫" in page.inner_text("#brief")
        assert page.faults == []
    assert "王小" not in server.log
