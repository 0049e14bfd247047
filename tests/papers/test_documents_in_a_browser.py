"""HR writes two documents, and a hire reads them on a phone and draws one signature."""

import pytest

from tests import uploads
from tests.accessibility import flaws
from tests.desk.test_browser import button, signed_in
from tests.papers.pdfs import count_pictures, pages_of
from tests.web.driving import Finger, on_server

pytestmark = pytest.mark.real_clock

ADD_KIND = """
from onboarding.models import Employer
from onboarding.services.kinds import kind_create
print(kind_create(employer=Employer.objects.first(), actor=cases.HR, code="engineer", zh="工程師", en="Engineer").pk)
"""
PUBLISH_AND_INVITE = """
from datetime import date, timedelta
from onboarding.services.invitations import Invitation, case_invite
from onboarding.services.kinds import draft_publish
draft_publish(kind_id=%d, actor=cases.HR)
invitation = Invitation("張文件", "wenjian@example.com", date.today() + timedelta(days=30), kind="engineer")
case = cases.write(case_invite(invitation=invitation, actor=cases.HR), {"privacy_ack": True})
print(json.dumps([case.pk, link_issue(case=case, actor=cases.HR)]))
"""


def test_two_documents_are_written_read_and_signed_on_accessible_pages(demo_server, browser):
    kind, desk, found = on_server(demo_server, ADD_KIND), signed_in(browser, demo_server), []

    def check(page):
        assert page.faults == []
        found.extend(flaws(page))
        # axe tries inline styles, which the desk's policy refuses.
        page.faults.clear()

    def add(title):
        desk.goto(f"/admin/setup/kinds/{kind}/")
        desk.get_by_role("link", name="新增文件").click()
        desk.get_by_label("文件名稱").fill(title)

    add("保密協議")
    desk.get_by_label("文件內文").fill("{name} 同意為{employer}保守營業秘密。")
    desk.locator("#preview").get_by_text("王小美 同意").wait_for()
    button(desk, "儲存到草稿").click()
    add("工作規則")
    desk.get_by_label("PDF").set_input_files({"name": "a.pdf", "mimeType": "application/pdf", "buffer": uploads.pdf()})
    desk.get_by_label("不必簽名").check()
    button(desk, "儲存到草稿").click()
    desk.locator(".sheets img").wait_for()
    check(desk)
    case, link = on_server(demo_server, PUBLISH_AND_INVITE % kind)

    hire = Finger(browser, demo_server)
    hire.page.goto(link)
    hire.visit("/me/step/letter")
    check(hire.page)
    hire.follow("[value^=read]")
    hire.enter_code()
    for _document in range(2):
        check(hire.page)
        hire.follow("section .button")
    hire.sign("張文件")
    hire.tick(hire.input("consent"))
    check(hire.page)
    hire.follow("#signing .button")
    check(hire.page)

    desk.goto(f"/admin/onboarding/case/{case}/letter/")
    desk.get_by_role("link", name="保密協議").click()
    check(desk)
    copy = desk.request.get(desk.get_by_role("link", name="下載簽回的文件").get_attribute("href")).body()
    assert ("營業秘密" in pages_of(copy)[0], count_pictures(copy) >= 1, found) == (True, True, [])
