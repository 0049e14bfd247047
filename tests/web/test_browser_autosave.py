from io import BytesIO
from random import Random

import httpx
import pytest
from PIL import ExifTags, Image

from tests import cases, outside
from tests.accessibility import flaws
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
    hire.answer("name", "林𡘙明")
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

    hire.answer("name", "陳小美")
    hire.answer("gender", "female")
    hire.press(hire.page.locator("#continue"))
    expect(banner).to_be_visible()
    expect(hire.input("name")).to_have_value("陳小美")

    hire.page.context.set_offline(False)
    expect(hire.page.locator("#f-gender-was")).to_have_value("female")
    expect(banner).to_be_hidden()
    hire.settle()
    hire.page.reload()
    expect(hire.input("name")).to_have_value("陳小美")


@pytest.mark.parametrize("driver", [Finger, Keyboard])
def test_nothing_is_sent_or_submitted_while_an_input_method_is_composing(on_step, expect, driver):
    hire, posts = on_step("basic", driver), []
    page = hire.page
    page.clock.install()
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    input_method = page.context.new_cdp_session(page)
    hire.input("name").fill("")

    input_method.send("Input.imeSetComposition", {"text": "ㄨㄤˊ", "selectionStart": 3, "selectionEnd": 3})
    page.keyboard.press("Enter")
    page.clock.run_for(5000)
    expect(hire.input("name")).to_have_value("ㄨㄤˊ")
    assert posts == []

    input_method.send("Input.insertText", {"text": "王"})
    hire.input("name").blur()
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
    hire.input("birthday").fill("85/13/7")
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
    hire.answer("name", "陳小美")
    hire.page = first

    hire.answer("gender", "female")

    expect(hire.input("name")).to_have_value("陳小美")


def test_rows_come_and_go_with_the_focus_following(on_step, expect):
    hire = on_step("emergency", Keyboard)
    names = hire.page.get_by_label("Name")
    hire.write(names, "甲")

    hire.press(hire.page.get_by_role("button", name="Add another"))
    expect(names.nth(1)).to_be_focused()
    hire.page.keyboard.insert_text("乙")
    hire.press(hire.page.get_by_role("button", name="Remove").first)

    expect(hire.page.get_by_role("button", name="Undo")).to_be_focused()
    assert flaws(hire.page) == []
    hire.page.reload()
    expect(names).to_have_value("乙")


def test_leaving_by_a_link_saves_first(on_step, expect):
    hire = on_step("contact")
    hire.input("mobile").fill("0912000333")

    hire.follow(".back")

    expect(hire.page.get_by_text("4 of 34 required items")).to_be_visible()


def test_entries_survive_being_asked_for_the_code_midway(on_step, expect, demo_server):
    hire = on_step("basic")
    on_server(demo_server, f"cases.write(Case.objects.get(pk={hire.case_id}), {{'birthday': '1996-03-07'}}, cases.HR)")

    with hire.page.expect_navigation():
        hire.write(hire.input("name"), "陳小美")
    hire.send_code()
    hire.enter_code()

    expect(hire.page.locator("#f-name-was")).to_have_value("陳小美")
    expect(hire.input("birthday")).to_have_value("1996-03-07")


def test_entries_wait_on_the_page_until_the_link_is_opened_again(on_step, expect):
    hire = on_step("basic")
    hire.page.context.clear_cookies()

    hire.answer("name", "陳小美")
    expect(hire.page.get_by_text("no longer signed in")).to_be_visible()
    hire.page.context.new_page().goto(hire.link)

    expect(hire.page.locator("#f-name-was")).to_have_value("陳小美")


def prove(hire):
    hire.send_code()
    hire.enter_code()


def stored(hire):
    answers = f"store.load(Case.objects.get(pk={hire.case_id})).answers"
    code = f"from onboarding.models import Case, store; print(json.dumps({answers}))"
    return on_server(hire.server, code)


def in_storage(hire):
    return hire.page.evaluate("Object.values(localStorage).map(atob)")


def wait_until_kept(hire):
    while not in_storage(hire):
        hire.page.wait_for_timeout(20)


def test_entries_typed_with_no_connection_come_back_after_a_reload_and_the_proof(on_step, expect):
    hire = on_step("emergency")
    page, name = hire.page, hire.page.get_by_label("Name").first
    page.route("**/me/step/*", lambda route: route.abort() if route.request.method == "POST" else route.continue_())
    hire.write(name, "Example Person")
    expect(page.get_by_text("No connection")).to_be_visible()
    wait_until_kept(hire)
    assert "Example" not in "".join(in_storage(hire))

    page.reload()
    expect(page.get_by_text("has kept entries")).to_be_visible()
    assert flaws(page) == []
    page.unroute("**/me/step/*")
    form = page.evaluate("Object.fromEntries(new FormData(document.getElementById('questions')))")
    handed_in = page.request.post(
        page.url, form=form | {"page:unsaved": page.evaluate("Object.values(localStorage)[0]")}
    )
    assert "Example" not in handed_in.text() + page.content()
    hire.follow("#unsaved a")
    prove(hire)

    expect(name).to_have_value("Example Person")
    expect(page.locator("#save-state")).to_have_text("Saved")
    assert (stored(hire)["emergency_contacts"], in_storage(hire)) == ([{"name": "Example Person"}], [])
    expect(page.locator("#unsaved")).to_be_hidden()


def test_half_typed_text_is_kept_until_it_is_finished_or_the_hire_signs_out(on_step, expect):
    hire = on_step("basic")
    page = hire.page
    hire.visit("/me/code?next=/me/step/basic")
    prove(hire)
    hire.answer("name", "陳小美")
    page.clock.install()

    hire.input("name").fill("林小")
    page.clock.run_for(5000)
    expect(page.locator("#save-state")).to_have_text("Not saved yet")
    wait_until_kept(hire)
    page.reload()
    expect(hire.input("name")).to_have_value("林小")
    hire.answer("gender", "female")
    expect(page.locator("#f-gender-was")).to_have_value("female")
    expect(page.locator("#f-name-was")).to_have_value("陳小美")

    hire.write(hire.input("name"), "林小美")
    expect(page.locator("#f-name-was")).to_have_value("林小美")
    hire.answer("birthday", "85/13")
    hire.follow(".back")
    expect(page.get_by_role("link", name="Get them back")).to_be_visible()
    hire.follow("#sign-out button")
    assert in_storage(hire) == []


def test_a_phone_that_reconnects_asks_before_replacing_a_newer_answer(on_step, expect, demo_server):
    hire = on_step("contact")
    hire.visit("/me/code?next=/me/step/contact")
    prove(hire)
    hire.page.context.set_offline(True)
    hire.answer("mobile", "0912000111")
    on_server(demo_server, f"cases.write(Case.objects.get(pk={hire.case_id}), {{'mobile': '0912000222'}})")

    hire.page.context.set_offline(False)

    expect(hire.page.locator("#f-mobile-error")).to_contain_text("Which is right?")
    assert flaws(hire.page) == []
    hire.press(hire.page.locator("#f-mobile-take"))
    expect(hire.input("mobile")).to_have_value("0912000222")
    expect(hire.page.locator("#save-state")).to_have_text("Saved")


def test_an_answer_that_arrives_under_newer_typing_is_not_taken_as_seen(on_step, expect):
    hire = on_step("basic")
    first, hire.page = hire.page, hire.page.context.new_page()
    hire.visit("/me/step/basic")
    hire.answer("name", "陳小美")
    hire.page = first
    held = hold_replies(first)
    hire.tick(first.get_by_label("Female"))
    route, reply = next_reply(first, held)
    hire.input("name").fill("林小美")
    route.fulfill(response=reply)
    hire.settle()

    hire.input("name").blur()

    assert "Which is right?" in next_reply(first, held)[1].text()


@pytest.mark.parametrize("words", ["went wrong on our side", "arrived empty"])
def test_a_refused_request_is_named_and_tried_again_only_a_few_times(on_step, expect, words):
    hire, posts = on_step("basic"), []
    page = hire.page

    def spoil(route):
        posts.append(route)
        if words == "arrived empty":
            headers = route.request.all_headers() | {"content-type": "multipart/form-data; boundary=x"}
            headers.pop("content-length", None)
            reply = httpx.post(route.request.url, headers=headers, trust_env=False, timeout=60)
            route.fulfill(status=reply.status_code, body=reply.text)
        else:
            route.fulfill(status=500)

    page.clock.install()
    page.route("**/me/step/*", spoil)
    hire.answer("name", "陳小美")
    expect(page.get_by_text(words)).to_be_visible()
    again = page.get_by_role("button", name="Try again")
    expect(again).to_be_visible()
    page.clock.run_for(600_000)
    assert flaws(page) == []
    assert len(posts) == 3

    page.unroute("**/me/step/*")
    hire.press(again)
    expect(page.locator("#f-name-was")).to_have_value("陳小美")
    expect(page.get_by_text(words)).to_be_hidden()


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
    hire.upload(hire.input("id_back"), cases.picture(format="PDF") + bytes(40 * 2**20), "application/pdf")

    expect(hire.page.locator("#f-id_front-error")).to_contain_text("HEIC photo")
    expect(hire.page.locator("#f-id_back-error")).to_contain_text("larger than 25 MB")


def test_without_javascript_a_file_is_chosen_and_uploaded(on_step, expect):
    hire = on_step("documents", java_script_enabled=False)

    hire.input("id_front").set_input_files({"name": "id.png", "mimeType": "image/png", "buffer": cases.picture()})
    hire.follow("#f-id_front-buttons button")

    expect(hire.page.locator("#f-id_front-preview img")).to_be_visible()


def test_the_real_server_words_a_body_over_the_limit(demo_server):
    with httpx.Client(base_url=demo_server.url, cookies={"csrftoken": "a" * 32}, trust_env=False, timeout=60) as client:
        response = client.post("/me/step/documents", files={"id_front": bytes(33 * 2**20)})

    assert (response.status_code, "32 MiB" in response.text) == (413, True)
