"""A real Chromium, whose pages report what a user would not see going wrong."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from tests import outside

PHONE = {"viewport": {"width": 375, "height": 740}, "is_mobile": True, "has_touch": True, "device_scale_factor": 2}
DESKTOP = {"viewport": {"width": 1366, "height": 900}}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
# A page lives for a second or so, which repays neither optimising its scripts nor collecting their garbage often.
SHORT_LIVED = "--js-flags=--single-threaded --no-opt --no-maglev --min-semi-space-size=64 --initial-old-space-size=1000"


@contextmanager
def chromium():
    # The headless shell draws no window around a page, which is most of what opening one costs.
    path = outside.program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    with outside.module("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*QUIET, SHORT_LIVED])
        try:
            yield browser
        finally:
            browser.close()


def new_page(browser, device=DESKTOP, **options):
    """`page.faults` gathers console errors (CSP violations are among them), exceptions and foreign requests."""
    context = browser.new_context(**{"locale": "zh-TW", "timezone_id": "Asia/Taipei", **device, **options})
    context.set_default_timeout(60_000)
    page = context.new_page()
    page.faults = []

    def note_if_foreign(request):
        address = urlsplit(request.url)
        if address.scheme not in ("blob", "data") and address.hostname != "127.0.0.1":
            page.faults.append(f"request to {request.url}")

    page.on("console", lambda message: message.type == "error" and page.faults.append(message.text))
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    page.on("request", note_if_foreign)
    return page
