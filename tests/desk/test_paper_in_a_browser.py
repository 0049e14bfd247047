"""A clerk's way through a paper form, and a broker's through a hire's, in a real browser."""

import pytest

from fixtures.people import MEI
from tests import cases
from tests.desk.test_browser import button, signed_in
from tests.desk.test_paper import scan
from tests.papers.pdfs import text_of
from tests.web.driving import Finger, on_server

pytestmark = pytest.mark.real_clock

INVITED = 'print(cases.invited(people.MEI.but("{}@example.com")).pk)'
STORED = """
from onboarding.models import store
case = Case.objects.get(pk={})
print(json.dumps([case.state, store.load(case).answers]))
"""
# By the input's id, the keys that are pressed. A digit picks the option with that number on the paper.
TYPED = {
    "name": "王小美",
    "birthday": "92/3/7",
    "gender": "2",
    "id_type": "1",
    "id_number": "F200000027",
    "mobile": "0912000333",
    "reg_city": "台北市",
    "reg_district": "中正區",
    "reg_street": "範例路100號5樓",
    "mail_same": "1",
    "education_level": "3",
    "has_experience": "2",
    "bank_status": "2",
    "nhi_enrol": "1",
    "other_job": "2",
    "old_age_benefit": "1",
    "pension_rate": "7",
    "has_dependents": "2",
    "tax_residency": "1",
    "withholding_method": "1",
    "health_exam": "1",
    "privacy_ack": " ",
    "third_party_ack": " ",
    "truth_ack": " ",
}
ROWS = {"emergency_contacts": ["王大同", "1", "0922000111"], "education": ["範例大學", "資訊管理學系", "2", "116/1"]}


def chosen(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def test_a_clerk_prints_a_form_enters_it_by_keyboard_and_is_ready_for_the_next(browser, demo_server):
    case = on_server(demo_server, INVITED.format("paper"))
    page = signed_in(browser, demo_server)
    page.goto("/admin/paper/")
    # A browser gives the focus when it first draws the page, which may be after it has loaded.
    page.wait_for_selector("#number:focus")
    page.keyboard.type(f"{case}\n")
    with page.expect_download() as download:
        page.get_by_role("link", name="列印空白表單與文件").click()
    assert "委任函" in text_of(download.value.path().read_bytes())

    page.set_input_files("#scan", chosen("scan.pdf", scan().read()))
    for key, keys in TYPED.items():
        page.focus(f"#p-{key}")
        page.keyboard.type(keys)
    for key, cells in ROWS.items():
        page.focus(f"#p-{key}")
        for cell in cells:
            page.keyboard.press("Tab")
            page.keyboard.type(cell)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.locator("#problems a").click()
    assert page.input_value("#p-id_number") == "F200000027"
    page.wait_for_function("() => document.querySelector('aside .scan img').naturalWidth > 0")

    page.fill("#p-id_number", MEI.answers["id_number"])
    page.fill("[name='pages:signed_letter']", "3")
    for key in ("id_front", "id_back", "photo", "education_proof"):
        page.set_input_files(f"#p-{key}", chosen("a.png", cases.picture()))
    button(page, "完成並送審").click()
    page.wait_for_selector("#number:focus")

    state, answers = on_server(demo_server, STORED.format(case))
    assert state == "submitted"
    assert MEI.answers.items() <= answers.items()
    assert page.faults == []


def test_a_broker_is_given_a_link_and_their_entries_are_saved_as_they_go(browser, demo_server):
    case = on_server(demo_server, INVITED.format("helped"))
    desk, broker = signed_in(browser, demo_server), Finger(browser, demo_server)
    desk.goto("/admin/helpers/")
    desk.check(f"[name=cases][value='{case}']")
    desk.fill("[name=name]", "阿美仲介")
    button(desk, "產生協助連結").click()

    broker.page.goto(desk.input_value("#link"))
    broker.follow(".tasks a")
    broker.follow(".tasks a")
    for name, value in {"id_type": "national_id", "id_number": "F200000026", "id_front": cases.picture()}.items():
        broker.answer(name, value)
    broker.page.wait_for_selector("#f-id_front-state")
    broker.settle()

    _state, answers = on_server(demo_server, STORED.format(case))
    assert (answers["id_number"], "id_front" in answers) == ("F200000026", True)
    assert broker.page.evaluate("localStorage.length") == 0
    assert desk.faults == broker.page.faults == []
