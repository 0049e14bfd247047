"""A new hire in a real browser, with a finger or with the keyboard alone."""

import json
from tempfile import NamedTemporaryFile
from textwrap import dedent

from tests.browser import DESKTOP, PHONE, new_page

PRELUDE = """
import json
from dataclasses import replace
from fixtures import cases, people
from onboarding.models import Case, ReturnReason
from onboarding.services.credentials import link_issue
"""


def on_server(server, code):
    """Run code beside a running server. What it prints is read as JSON."""
    return json.loads(server.python(PRELUDE + dedent(code)) or "null")


def invite(server, person, language, *, count=1, past_notice=False):
    """New cases of a person of fixtures.people, each as its id and its link."""
    return on_server(
        server,
        f"""
        made = [cases.invited(replace(people.{person}, language={language!r})) for _ in range({count})]
        for case in made if {past_notice} else []:
            cases.write(case, {{"privacy_ack": True}})
        print(json.dumps([(case.pk, link_issue(case=case, actor=cases.HR)) for case in made]))
        """,
    )


def with_cells(answers, inputs):
    """The answers by the name of their input, and a list that has too few rows. An input is its name and value."""
    wanted, short_of_rows = dict(answers), None
    for key in {name.removeprefix("rows:") for name, _value in inputs if name.startswith("rows:")}:
        row_ids = [value for name, value in inputs if name == f"rows:{key}"]
        rows = zip(row_ids, answers[key], strict=False)
        wanted |= {f"{key}.{row_id}.{cell}": value for row_id, row in rows for cell, value in row.items()}
        short_of_rows = key if len(row_ids) < len(answers[key]) else short_of_rows
    return wanted, short_of_rows


class Finger:
    device = PHONE

    def __init__(self, browser, server, **options):
        self.page, self.server = new_page(browser, self.device, **options), server

    def visit(self, path):
        self.page.goto(self.server.url + path)

    def input(self, name):
        return self.page.locator(f"[name='{name}']")

    def settle(self):
        self.page.locator("#save-state[data-state=saving]").wait_for(state="detached")

    def press(self, element):
        element.tap()

    def tick(self, element):
        element.tap()

    def follow(self, selector):
        with self.page.expect_navigation():
            self.press(self.page.locator(selector).first)

    def write(self, element, text):
        element.fill(text)
        element.blur()

    def select(self, element, value):
        element.select_option(value)

    def upload(self, element, content, media_type="image/png"):
        # From the disk, since Playwright takes most of a second to hand over a megabyte.
        suffix = "." + media_type.partition("/")[2]
        with NamedTemporaryFile(suffix=suffix, dir=self.server.folder, delete=False) as file:
            file.write(content)
        with self.page.expect_file_chooser() as chooser:
            self.tick(element)
        chooser.value.set_files(file.name)

    def sign(self, name):
        pad = self.page.locator("canvas")
        pad.scroll_into_view_if_needed()
        box, mouse = pad.bounding_box(), self.page.mouse
        mouse.move(box["x"] + 40, box["y"] + 100)
        mouse.down()
        for x, y in [(70, 40), (85, 110), (120, 50), (135, 105), (170, 65), (200, 100), (265, 70)]:
            mouse.move(box["x"] + x, box["y"] + y, steps=3)
        mouse.up()

    def answer(self, name, value):
        element = self.input(name).first
        kind = element.evaluate("input => input.type")
        if kind == "file":
            self.upload(element, value)
        elif kind == "select-one":
            self.select(element, value)
        elif kind in ("radio", "checkbox"):
            for option in value if isinstance(value, list) else [{True: "yes", False: "no"}.get(value, value)]:
                self.tick(self.page.locator(f"[name='{name}'][value='{option}']"))
        else:
            self.write(element, value)
        self.settle()

    def answer_page(self, answers):
        """From top to bottom, including whatever appears on the way."""
        given = set()
        while True:
            inputs = self.page.locator("#controls [name]").evaluate_all("all => all.map((i) => [i.name, i.value])")
            wanted, short_of_rows = with_cells(answers, inputs)
            if name := next((name for name, _value in inputs if name in wanted and name not in given), None):
                given.add(name)
                self.answer(name, wanted[name])
            elif short_of_rows:
                self.press(self.page.locator(f"#f-{short_of_rows}-add"))
                self.settle()
            else:
                return

    def send_code(self):
        self.follow("#send")

    def enter_code(self):
        self.write(self.page.locator("#digits"), self.page.locator("#demo-code").inner_text())
        self.follow("main .button")


class Keyboard(Finger):
    """Reaches everything with Tab, and never clicks."""

    device = DESKTOP

    def reach(self, element):
        """The element or, for a radio button, its group."""
        is_there = """(wanted) => {
            const focused = document.activeElement;
            if (focused === wanted || (wanted.type === "radio" && focused.name === wanted.name)) return "";
            return focused.compareDocumentPosition(wanted) & Node.DOCUMENT_POSITION_FOLLOWING ? "Tab" : "Shift+Tab";
        }"""
        # Found once, since finding it costs more than a press of a key does.
        found = element.element_handle()
        for _press in range(200):
            if not (key := found.evaluate(is_there)):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab does not reach {element}")

    def press(self, element):
        self.reach(element)
        self.page.keyboard.press("Enter")

    def tick(self, element):
        self.reach(element)
        while not element.evaluate("wanted => wanted === document.activeElement"):
            self.page.keyboard.press("ArrowDown")
        self.page.keyboard.press("Space")

    def write(self, element, text):
        self.reach(element)
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)
        self.page.keyboard.press("Tab")

    def select(self, element, value):
        element.locator(f"option[value='{value}']").wait_for(state="attached")
        self.reach(element)
        index = element.evaluate("(list, value) => [...list.options].findIndex((one) => one.value === value)", value)
        for _press in range(index):
            self.page.keyboard.press("ArrowDown")

    def sign(self, name):
        self.tick(self.page.locator("#way-type"))
        self.write(self.page.locator("#typed"), name)
