import re

import pytest

from tests.browser import new_page
from tests.server import Server
from tests.signin.staff import PASSWORD, code_for

pytestmark = pytest.mark.real_clock


def submit(page, **values):
    for name, value in values.items():
        page.fill(f"[name={name}]", value)
    with page.expect_navigation():
        page.locator("#content [type=submit]").first.click()


def set_up_phone(page):
    key = page.inner_text("#key")
    assert page.locator(".qr").evaluate("picture => picture.naturalWidth") > 0
    submit(page, code=code_for(key))
    assert page.locator(".codes li").count() == 10
    page.get_by_role("button", name="我已妥善保存").click()
    page.wait_for_url("**/admin/")
    return key


def test_from_an_empty_installation_to_a_second_colleague(browser, tmp_path):
    with Server(tmp_path).running("serve", "--only", "web") as server:
        boss, colleague = new_page(browser), new_page(browser)
        boss.goto(re.search(r"first account at (\S+)", server.output)[1])
        submit(boss, username="boss", email="boss@example.com", password1=PASSWORD, password2=PASSWORD)
        set_up_phone(boss)

        boss.goto(f"{server.url}/admin/auth/user/add/")
        boss.get_by_label("審核人員").check()
        submit(boss, username="amy", email="amy@example.com")
        colleague.goto(boss.input_value("#link"))
        submit(colleague, new_password1=PASSWORD, new_password2=PASSWORD)
        key = set_up_phone(colleague)

        colleague.context.clear_cookies()
        colleague.goto(f"{server.url}/admin/onboarding/case/")
        submit(colleague, username="amy", password=PASSWORD)
        submit(colleague, code=code_for(key, steps_ahead=1))

        assert colleague.url == f"{server.url}/admin/onboarding/case/"

        boss.goto(f"{server.url}/admin/auth/user/")
        boss.get_by_role("row", name="amy").get_by_role("checkbox").check()
        boss.get_by_role("button", name="重設登入").click()
        assert "/welcome/" in boss.input_value("#link")
        assert boss.faults == colleague.faults == []


def test_the_demos_name_and_password_are_enough(browser, demo_server):
    page = new_page(browser)
    page.goto(f"{demo_server.url}/admin/")

    submit(page, username=demo_server.demo["hr_user"], password=demo_server.demo["hr_password"])

    assert page.url == f"{demo_server.url}/admin/"
    assert page.faults == []
