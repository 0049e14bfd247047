"""HR's day in a real browser, on a demo of its own."""

import csv
import io
from datetime import timedelta

import pytest

from onboarding.taiwan import dates
from tests import outside
from tests.accessibility import violations
from tests.browser import new_page
from tests.server import Server

pytestmark = pytest.mark.real_clock

START_DATE = dates.today() + timedelta(days=30)
PASSWORD = "only for this test's server"
# What happens away from the desk, through the services that the hire's pages call.
COLLEAGUE = f"""
from django.contrib.auth.models import Group, User
from hr_portal import roles
from onboarding.models import Employer, Membership
amy = User.objects.create_user("amy", password={PASSWORD!r}, is_staff=True)
amy.groups.add(Group.objects.get(name=roles.REVIEWER))
Membership.objects.create(user=amy, employer=Employer.objects.get(code="main"))
"""
AS_THE_HIRE = """
from fixtures import cases, specimens
from fixtures.people import LIN
from onboarding.models import Case
from onboarding.services.documents import document_upload
case = Case.objects.get(email="hsu@example.com")
"""
FILLS_IN = """
person = LIN.but(case.email, name="許新人", bank_holder="許新人", bank_account="000987654321")
cases.submit(cases.fill(case, person))
"""
CORRECTS = """
cases.write(case, {"mobile": "0933000999"})
document_upload(case_id=case.pk, actor=cases.HIRE, key="id_back", content=specimens.id_back(address="樣本街8號"))
cases.submit(case)
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    outside.module("playwright")
    with Server(tmp_path_factory.mktemp("desk")).running() as running:
        yield running


def signed_in(browser, server, username="hr", password=None):
    page = new_page(browser, base_url=server.url, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/admin/")
    page.fill("[name=username]", username)
    page.fill("[name=password]", password or server.demo["hr_password"])
    page.keyboard.press("Enter")
    page.wait_for_selector(".tiles")
    return page


def button(page, name):
    return page.get_by_role("button", name=name)


def press(page, key):
    """A shortcut that leads to another page."""
    with page.expect_navigation():
        page.keyboard.press(key)


def search(page, typed):
    page.keyboard.press("/")
    page.keyboard.type(typed)
    press(page, "Enter")


def open_case(page, name):
    search(page, name)
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).click()


def imports(page, expect):
    day = dates.roc_text(START_DATE)
    rows = f"姓名,Email,到職日,部門\n甲範例,a@example.com,{day},業務部\n乙範例,b@example.com,{day},業務部\n"
    page.get_by_role("link", name="匯入", exact=True).click()
    page.set_input_files("[type=file]", {"name": "hires.csv", "mimeType": "text/csv", "buffer": rows.encode("cp950")})
    button(page, "檢查檔案").click()
    page.get_by_label("公司與人員類別").select_option("main/staff")
    with page.expect_navigation():
        page.get_by_role("button", name="套用", exact=True).click()
    with page.expect_navigation():
        button(page, "邀請這 2 人").click()
    page.get_by_role("link", name="案件", exact=True).click()
    expect(page.locator("#result_list")).to_contain_text("乙範例")


def invites(page, expect):
    page.get_by_role("link", name="邀請", exact=True).click()
    for name, value in {"name": "許新人", "email": "hsu@example.com", "start_date": str(START_DATE)}.items():
        page.fill(f"[name={name}]", value)
    page.get_by_label("公司與人員類別").select_option("main/staff")
    button(page, "送出邀請").click()
    page.get_by_role("button", name="複製", exact=True).click()
    expect(button(page, "已複製")).to_be_visible()
    assert "/start/bdl_" in page.evaluate("navigator.clipboard.readText()")
    expect(page.get_by_alt_text("QR Code")).to_be_visible()
    page.reload()
    expect(button(page, "顯示連結")).to_be_visible()


def reviews_beside_the_scans(page, expect):
    search(page, "A100000010")
    assert "A100000010" not in page.url
    expect(page.locator("#result_list tbody tr")).to_have_count(2)
    open_case(page, "許新人")

    section = page.locator(".evidence", has=page.locator("#item-id_number"))
    scan, number = section.locator("img"), section.locator("#item-id_number")
    expect(scan).not_to_have_js_property("naturalWidth", 0)
    before = scan.bounding_box()
    assert before["x"] + before["width"] <= number.bounding_box()["x"]
    button(section, "放大").click()
    assert scan.bounding_box()["width"] > 1.4 * before["width"]
    button(section, "旋轉").click()
    assert scan.bounding_box()["height"] > scan.bounding_box()["width"]
    expect(number).not_to_contain_text("A100000010")
    button(number, "顯示").click()
    expect(number).to_contain_text("A100000010")


def returns_two_fields(page, expect):
    for key, reason in {"mobile": "confirm", "id_back": "cropped"}.items():
        page.check(f"[name=keys][value={key}]")
        page.select_option(f"[name=reason-{key}]", reason)
    page.fill("[name=note-mobile]", "打了沒有人接")
    page.keyboard.press("Enter")
    expect(button(page, "核准…")).to_be_disabled()
    page.reload()
    expect(page.locator("[name=note-mobile]")).to_have_value("打了沒有人接")
    press(page, "r")
    expect(page.locator("#item-mobile")).to_contain_text("已退回")
    expect(page.locator("#item-mobile")).to_contain_text("打了沒有人接")
    expect(page.locator("[name=keys]:checked")).to_have_count(0)


def sees_the_changes(page, expect):
    page.reload()
    expect(page.locator(".item.changed")).to_have_count(2)
    expect(page.locator("#item-mobile .before")).to_contain_text("0933000222")
    expect(page.locator("#item-mobile .now")).to_contain_text("0933000999")
    expect(page.locator(".scan")).to_have_count(2)
    expect(page.locator("#item-education")).to_have_count(0)


def resolves_the_duplicate(page, expect):
    expect(page.locator(".attention")).to_contain_text("請人工核對")
    page.get_by_role("link", name="並排比對").click()
    expect(page.locator(".compare thead")).to_contain_text("林𡘙明")
    page.check("[value=different_people]")
    with page.expect_navigation():
        button(page, "完成核對").click()
    expect(page.locator(".attention")).to_contain_text("確認為不同人")


def approves_by_keyboard(page):
    page.keyboard.press("a")
    page.keyboard.press("Space")
    press(page, "Enter")


def exports(page):
    page.get_by_role("link", name="匯出", exact=True).click()
    page.locator("a[href*=payroll]").click()
    form = page.locator("form[action*=payroll][method=post]")
    form.locator("[name=format]").select_option("csv")
    with page.expect_download() as download:
        button(form, "下載").click()
    return list(csv.reader(io.StringIO(download.value.path().read_text("utf-8-sig"))))


def test_from_import_to_export(server, browser):
    expect = outside.module("playwright.sync_api").expect
    expect.set_options(timeout=30_000)
    server.python(COLLEAGUE)
    page, colleague = signed_in(browser, server), signed_in(browser, server, "amy", PASSWORD)

    imports(page, expect)
    invites(page, expect)
    server.python(AS_THE_HIRE + FILLS_IN)
    reviews_beside_the_scans(page, expect)
    returns_two_fields(page, expect)
    server.python(AS_THE_HIRE + CORRECTS)
    sees_the_changes(page, expect)
    resolves_the_duplicate(page, expect)

    open_case(colleague, "許新人")
    approves_by_keyboard(page)
    expect(page.get_by_role("status")).to_contain_text("已核准 許新人")
    expect(page.locator("h1")).not_to_have_text("許新人")
    approves_by_keyboard(colleague)
    expect(colleague.get_by_role("alert")).to_contain_text("最近一次異動：人資（hr）")

    [row] = [row for row in exports(page) if "許新人" in row]
    assert any("000987654321" in cell for cell in row)
    assert page.faults == colleague.faults == []


def test_the_preview_follows_the_letter_as_it_is_typed(server, browser):
    page = signed_in(browser, server)
    page.goto("/admin/letter/")
    page.locator("ul.card a").first.click()

    page.fill("[name=body]", "歡迎")
    button(page, "{name}").click()

    page.wait_for_selector("#preview :text('歡迎王小美')")
    assert page.faults == []


def test_the_desk_meets_wcag_aa(server, browser):
    page = signed_in(browser, server)
    open_case(page, "陳樣本")
    case = page.url.removesuffix("change/")
    addresses = ["/admin/", "/admin/onboarding/case/", "/admin/onboarding/case/add/", "/admin/letter/"]
    addresses += [case + tab for tab in ("change/", "links/", "letter/", "history/", "answers/education/")]
    addresses.append(page.get_by_role("link", name="並排比對").get_attribute("href"))

    found = []
    for address in addresses:
        page.goto(address)
        found += [(address, violation) for violation in violations(page)]

    assert found == []
