from io import BytesIO
from random import Random

import httpx
import pytest
from PIL import ExifTags, Image

from tests import cases, outside
from tests.web.driving import Finger, Keyboard, invite, on_server

pytestmark = pytest.mark.real_clock
CASES_AT_A_TIME = 16


@pytest.fixture(scope="module")
def links(demo_server):
    def fresh():
        while True:
            yield from invite(demo_server, "MEI", "en", count=CASES_AT_A_TIME, past_notice=True)

    return fresh()


@pytest.fixture
def expect():
    expect = outside.module("playwright.sync_api").expect
    expect.set_options(timeout=30_000)
    return expect


@pytest.fixture
def on_step(browser, demo_server, links):
    opened = []

    def on_step(step, driver=Finger, **options):
        hire = driver(browser, demo_server, **options)
        hire.case_id, hire.link = next(links)
        hire.page.goto(hire.link)
        hire.visit(f"/me/step/{step}")
        opened.append(hire)
        return hire

    yield on_step
    # Chromium logs each request that fails, and some tests make them fail.
    assert [fault for hire in opened for fault in hire.page.faults if "Failed to load resource" not in fault] == []


def hold_replies(page):
    """The server gets each autosave at once; its reply waits in the list until the test delivers it."""
    held = []

    def hold(route):
        held.append((route, route.fetch())) if route.request.method == "POST" else route.continue_()

    page.route("**/me/step/*", hold)
    return held


def next_reply(page, held):
    while not held:
        page.wait_for_timeout(20)
    return held.pop(0)


@pytest.mark.parametrize("driver", [Finger, Keyboard])
def test_reloading_halfway_finds_everything(on_step, expect, driver):
    hire = on_step("basic", driver)
    hire.answer("birthday", "85/3/7")
    hire.answer("gender", "female")
    hire.input("name").fill("林𡘙明")
    expect(hire.page.locator("#f-name-was")).to_have_value("林𡘙明")

    hire.page.reload()

    expect(hire.input("name")).to_have_value("林𡘙明")
    expect(hire.input("birthday")).to_have_value("1996-03-07")
    expect(hire.page.get_by_label("Female")).to_be_checked()


@pytest.mark.parametrize("driver", [Finger, Keyboard])
def test_a_lost_connection_is_shown_and_retried(on_step, expect, driver):
    hire = on_step("basic", driver)
    banner = hire.page.get_by_text("No connection")
    hire.page.context.set_offline(True)

    hire.answer("name", "王小美")
    hire.answer("gender", "female")
    hire.press(hire.page.locator("#continue"))
    expect(banner).to_be_visible()
    expect(hire.input("name")).to_have_value("王小美")

    hire.page.context.set_offline(False)
    expect(hire.page.locator("#f-gender-was")).to_have_value("female")
    expect(banner).to_be_hidden()
    hire.settle()
    hire.page.reload()
    expect(hire.input("name")).to_have_value("王小美")


@pytest.mark.parametrize("driver", [Finger, Keyboard])
def test_nothing_is_sent_or_submitted_while_an_input_method_is_composing(on_step, expect, driver):
    hire, posts = on_step("basic", driver), []
    page = hire.page
    page.clock.install()
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    input_method = page.context.new_cdp_session(page)
    hire.input("name").focus()

    input_method.send("Input.imeSetComposition", {"text": "ㄨㄤˊ", "selectionStart": 3, "selectionEnd": 3})
    page.keyboard.press("Enter")
    page.clock.run_for(5000)
    expect(hire.input("name")).to_have_value("ㄨㄤˊ")
    assert page.locator("#save-state").inner_text() == ""

    input_method.send("Input.insertText", {"text": "王"})
    page.clock.run_for(5000)
    expect(page.locator("#f-name-was")).to_have_value("王")
    assert len(posts) == 1
    expect(page.locator("#problems")).to_have_count(0)


def test_a_late_reply_adds_questions_without_taking_the_focus_or_newer_entries(on_step, expect):
    hire = on_step("identity")
    held = hold_replies(hire.page)
    hire.tick(hire.page.get_by_label("National ID card"))
    route, reply = next_reply(hire.page, held)
    hire.input("id_number").press_sequentially("F2000")
    hire.page.keyboard.press("ArrowLeft")

    route.fulfill(response=reply)

    expect(hire.input("native_place")).to_be_visible()
    hire.page.keyboard.type("9")
    expect(hire.input("id_number")).to_have_value("F20090")


def test_a_change_that_is_undone_after_its_reply_was_lost_is_undone_on_the_server(on_step, expect):
    hire = on_step("basic")
    hire.answer("gender", "female")
    held = hold_replies(hire.page)
    hire.tick(hire.page.get_by_label("X on my ID"))
    route, _reply = next_reply(hire.page, held)
    hire.tick(hire.page.get_by_label("Female"))

    route.abort()
    route, reply = next_reply(hire.page, held)

    assert 'name="was:gender" value="female"' in reply.text()


def test_an_invalid_entry_stays_and_is_pointed_out_once_the_hire_leaves_it(on_step, expect):
    hire = on_step("basic")
    with hire.page.expect_response("**/me/step/basic"):
        hire.input("birthday").fill("85/13/7")
    hire.settle()
    expect(hire.page.locator(".error")).to_have_count(0)

    hire.input("birthday").blur()
    expect(hire.page.locator("#announcer")).to_contain_text("no such month")
    hire.answer("gender", "female")

    expect(hire.input("birthday")).to_have_value("85/13/7")
    expect(hire.page.locator("#f-birthday-error")).to_be_visible()


def test_two_tabs_keep_each_others_answers(on_step, expect):
    hire = on_step("basic")
    first, hire.page = hire.page, hire.page.context.new_page()
    hire.visit("/me/step/basic")
    hire.answer("name", "王小美")
    hire.page = first

    hire.answer("gender", "female")

    expect(hire.input("name")).to_have_value("王小美")


def test_rows_come_and_go_with_the_focus_following(on_step, expect):
    hire = on_step("emergency", Keyboard)
    names = hire.page.get_by_label("Name")
    hire.write(names, "甲")

    hire.press(hire.page.get_by_role("button", name="Add another"))
    expect(names.nth(1)).to_be_focused()
    hire.page.keyboard.insert_text("乙")
    hire.press(hire.page.get_by_role("button", name="Remove").first)

    expect(hire.page.get_by_role("button", name="Add another")).to_be_focused()
    hire.page.reload()
    expect(names).to_have_value("乙")


def test_leaving_by_a_link_saves_first(on_step, expect):
    hire = on_step("contact")
    hire.input("mobile").fill("0912000333")

    hire.follow(".back")

    expect(hire.page.get_by_role("link", name="Contact Completed")).to_be_visible()


def test_entries_survive_being_asked_for_the_code_midway(on_step, expect, demo_server):
    hire = on_step("basic")
    on_server(demo_server, f"cases.write(Case.objects.get(pk={hire.case_id}), {{'birthday': '1996-03-07'}}, cases.HR)")

    with hire.page.expect_navigation():
        hire.write(hire.input("name"), "王小美")
    hire.send_code()
    hire.enter_code()

    expect(hire.page.locator("#f-name-was")).to_have_value("王小美")
    expect(hire.input("birthday")).to_have_value("1996-03-07")


def test_entries_wait_on_the_page_until_the_link_is_opened_again(on_step, expect):
    hire = on_step("basic")
    hire.page.context.clear_cookies()

    hire.answer("name", "王小美")
    expect(hire.page.get_by_text("no longer signed in")).to_be_visible()
    hire.page.context.new_page().goto(hire.link)

    expect(hire.page.locator("#f-name-was")).to_have_value("王小美")


def test_a_12_mb_photo_is_shrunk_upright_and_can_be_rotated(on_step, expect):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    noise = Image.frombytes("RGB", (4032, 3024), Random(1).randbytes(4032 * 3024 * 3))
    noise.save(photo := BytesIO(), "JPEG", quality=94, exif=exif)
    assert photo.tell() > 12_000_000
    hire = on_step("documents")

    def stored_size():
        return Image.open(BytesIO(hire.page.request.get(f"{hire.server.url}/me/file/id_front").body())).size

    hire.upload(hire.page.locator("#f-id_front-camera"), photo.getvalue(), "image/jpeg")
    expect(hire.page.locator("#f-id_front-preview img")).to_be_visible()
    assert stored_size() == (1800, 2400)

    hire.press(hire.page.get_by_role("button", name="Rotate"))
    hire.settle()
    assert stored_size() == (2400, 1800)


def test_a_file_that_the_browser_cannot_shrink_gets_the_servers_message(on_step, expect):
    hire = on_step("documents")

    hire.upload(hire.input("id_front"), b"\0\0\0\x18ftypheic" + bytes(100), "image/heic")
    hire.upload(hire.input("id_back"), cases.picture(format="PDF") + bytes(20 * 2**20), "application/pdf")

    expect(hire.page.locator("#f-id_front-error")).to_contain_text("HEIC photo")
    expect(hire.page.locator("#f-id_back-error")).to_contain_text("larger than 5 MiB")


def test_without_javascript_a_file_is_chosen_and_uploaded(on_step, expect):
    hire = on_step("documents", java_script_enabled=False)

    hire.input("id_front").set_input_files({"name": "id.png", "mimeType": "image/png", "buffer": cases.picture()})
    hire.follow("#f-id_front-buttons button")

    expect(hire.page.locator("#f-id_front-preview img")).to_be_visible()


def test_the_real_server_words_a_body_over_the_limit(demo_server):
    with httpx.Client(base_url=demo_server.url, cookies={"csrftoken": "a" * 32}, trust_env=False, timeout=60) as client:
        response = client.post("/me/step/documents", files={"id_front": bytes(13 * 2**20)})

    assert (response.status_code, "one at a time" in response.text) == (413, True)
