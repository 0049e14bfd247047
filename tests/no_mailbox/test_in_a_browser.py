"""A factory with no mail server: HR prints a sheet, or hands over a tablet."""

import re
from urllib.parse import urlsplit

import cv2
import pytest
from pypdfium2 import PdfDocument

from tests import outside
from tests.accessibility import flaws
from tests.browser import DESKTOP, new_page
from tests.no_mailbox.hires import UNMAILED
from tests.papers.pdfs import pages_of
from tests.server import Server
from tests.web.driving import Finger, on_server

pytestmark = [pytest.mark.real_clock, pytest.mark.timeout(900)]
PASSWORD, PIN = "only for this test's server", "204816"
ANSWERS = UNMAILED.answers | {"sign_method": "electronic"}
SET_UP = f"""
from django.contrib.auth.models import User
User.objects.create_superuser("amy", password={PASSWORD!r})

def hire(name, language="en"):
    answers = {{key: value for key, value in people.MEI.answers.items() if key != "email"}}
    return replace(people.MEI, email="", language=language, answers=answers | {{"name": name, "bank_holder": name}})

def all_but_signed(name):
    person = hire(name)
    files = {{key: file for key, file in person.files().items() if key != "signed_letter"}}
    return cases.write(cases.fill(cases.invited(person), person, files=files), {{"sign_method": "electronic"}})

made = [cases.invited(hire("王小美")), cases.invited(hire("阮文安", "zh-hant"))]
made += [all_but_signed("Siti Aminah"), all_but_signed("Somchai Jaidee")]
print(json.dumps({{case.name: case.pk for case in made}}))
"""


class OnTablet(Finger):
    device = {"viewport": {"width": 820, "height": 1180}, "is_mobile": True, "has_touch": True}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    outside.module("playwright")
    server = Server(tmp_path_factory.mktemp("factory"), BAODAO_REQUIRE_MFA="off")
    with server.running("serve", "--only", "web") as running:
        running.cases = on_server(running, SET_UP)
        yield running


def sign_in(page, server):
    page.goto(f"{server.url}/admin/")
    page.fill("[name=username]", "amy")
    page.fill("[name=password]", PASSWORD)
    with page.expect_navigation():
        page.press("[name=password]", "Enter")
    return page


def links_page(server, name):
    return f"{server.url}/admin/onboarding/case/{server.cases[name]}/links/"


def go_through(hire, answers):
    """Does whatever each page asks, in whichever order they come, until the form is submitted."""
    page, answered = hire.page, set()
    for _page in range(40):
        if page.locator(".receipt").count() or "submitted" in page.url:
            return
        if page.locator("#chosen").count():
            page.fill("#chosen", PIN)
            page.fill("#repeated", PIN)
            hire.follow("main .button")
        elif page.locator("#signing").count():
            hire.sign(UNMAILED.name)
            hire.tick(hire.input("consent"))
            hire.follow("#signing .button")
        elif page.locator("#questions").count():
            # Answering a box again would untick it.
            hire.answer_page({} if (path := urlsplit(page.url).path) in answered else answers)
            answered.add(path)
            hire.follow("[value^=read]" if page.locator("[value^=read]").count() else "#continue")
        else:
            for box in page.locator("main [type=checkbox]").all():
                hire.tick(box)
            hire.follow("main button.button" if page.locator("main button.button").count() else "main .button")
    raise AssertionError(f"It is stuck at {page.url}")


def outcome(server, name):
    """The case's state, and the words of its signed letter."""
    state, pdf = on_server(
        server,
        f"""
        from onboarding.selectors.answers import case_file
        from onboarding.services.documents import document_download
        case = Case.objects.get(pk={server.cases[name]})
        pdf, _type = document_download(document=case_file(case).documents["signed_letter"], actor=cases.HR)
        print(json.dumps([case.state, pdf.hex()]))
        """,
    )
    return state, " ".join(" ".join(pages_of(bytes.fromhex(pdf))).split())


def test_from_a_printed_qr_code_to_a_signed_and_submitted_case(browser, server):
    desk = sign_in(new_page(browser, DESKTOP), server)
    desk.click(".tile.pile-contacts")
    desk.check("[data-ticks]")
    listed = desk.locator("tbody .name").all_inner_texts()
    assert flaws(desk) == []
    with desk.expect_navigation():
        desk.click("[formaction$='sheets/']")
    assert flaws(desk) == []
    printed = desk.pdf(prefer_css_page_size=True)
    sheets = pages_of(printed)
    assert [[name for name in server.cases if name in sheet] for sheet in sheets] == [[name] for name in listed]
    assert "amy" not in "".join(sheets)
    with PdfDocument(printed) as paper:
        link, *_corners = cv2.QRCodeDetectorAruco().detectAndDecode(paper[0].render(scale=2).to_numpy())

    hire = Finger(browser, server)
    hire.page.goto(link)
    go_through(hire, ANSWERS | {key: file for key, file in UNMAILED.files().items() if key != "signed_letter"})

    state, letter = outcome(server, "王小美")
    assert state == "submitted"
    assert "a PIN that they chose" in letter
    assert hire.page.faults == []


def test_hrs_own_tablet_keeps_nothing_of_hr_or_of_the_hire(browser, server):
    hire = OnTablet(browser, server)
    page = sign_in(hire.page, server)
    other_tab = page.context.new_page()
    other_tab.goto(f"{server.url}/admin/onboarding/case/")
    page.goto(links_page(server, "Somchai Jaidee"))
    assert "Somchai" not in page.title()
    page.goto(links_page(server, "Siti Aminah"))
    page.evaluate("sessionStorage.setItem('ticks 1', 'a note of HR')")

    hire.follow("[name=here]")
    assert flaws(page) == []
    hire.follow("main .button")

    other_tab.wait_for_url(re.compile("/login/"))
    assert flaws(page) == []
    assert {cookie["name"] for cookie in page.context.cookies()} == {"baodao_visit", "baodao_tablet", "csrftoken"}
    go_through(hire, {})
    state, letter = outcome(server, "Siti Aminah")
    assert state == "submitted"
    assert "A device that HR opened for them" in letter

    assert page.evaluate("localStorage.length + sessionStorage.length") == 0
    for _step in range(page.evaluate("history.length") - 2):
        page.go_back()
        assert re.search("/tablet|/login/", page.url)
        assert not re.search("Siti|Somchai", page.content())


def test_a_tablet_that_is_left_alone_clears_itself_and_saves_nothing_half_typed(browser, server):
    desk = sign_in(new_page(browser, DESKTOP), server)
    desk.goto(links_page(server, "Somchai Jaidee"))
    desk.click("[action$='tablet/'] button")
    hire = OnTablet(browser, server)
    page = hire.page
    page.clock.install()
    hire.visit("/tablet")
    page.fill("#code", desk.inner_text("#tablet-code"))
    hire.follow("main .button")
    hire.visit("/me/check")
    hire.follow(".change [href$=f-reg_street]")
    page.fill("[name=reg_street]", "Half typ")
    page.wait_for_function("() => localStorage.length")
    assert page.locator("input:not([type=hidden], [autocomplete=off])").count() == 0
    assert page.locator(".picker:visible").count() == 0

    page.clock.fast_forward("04:30")
    page.locator("#tablet-warning").wait_for()
    page.clock.fast_forward("00:40")
    page.wait_for_url(re.compile("/tablet"))

    assert page.evaluate("localStorage.length") == 0
    hire.visit("/me/check")
    assert "/tablet" in page.url
    desk.goto(links_page(server, "Somchai Jaidee").replace("links/", "answers/reg_street/"))
    assert "Half typ" not in desk.content()
