"""The scripts, the worker and the streaming of a real server, which the test client does not reach."""

import openpyxl
import pytest

from onboarding.taiwan import dates
from tests.accessibility import violations
from tests.browser import new_page
from tests.server import Server
from tests.spreadsheets.files import many

pytestmark = pytest.mark.real_clock


def test_hr_imports_a_long_list_exports_it_and_sees_it_counted(browser, tmp_path):
    (tmp_path / "hires.csv").write_bytes(many(250, start_date=f"{dates.today():%Y/%m/%d}"))
    page = new_page(browser, locale="en")

    def assert_accessible():
        # Preloading makes axe copy the stylesheets inline, which the CSP refuses.
        assert violations(page, {"preload": False}) == []

    def downloaded(button):
        with page.expect_download() as download:
            page.get_by_role("button", name=button).click()
        download.value.save_as(tmp_path / "list.xlsx")
        return list(openpyxl.load_workbook(tmp_path / "list.xlsx").active.values)[1:]

    with Server(tmp_path).running() as server:
        page.goto(f"{server.url}/admin/import/")
        page.fill("[name=username]", server.demo["hr_user"])
        page.fill("[name=password]", server.demo["hr_password"])
        page.press("[name=password]", "Enter")
        page.get_by_label("List of hires").set_input_files(tmp_path / "hires.csv")
        assert_accessible()
        page.get_by_role("button", name="Check the file").click()
        page.get_by_label("Company and kind of hire").select_option("main/staff")
        assert_accessible()
        page.get_by_role("button", name="Use this choice").click()
        page.get_by_role("button", name="Invite 250 hires").click()
        page.get_by_text("Invited: 250. Skipped: 0.").wait_for()

        page.goto(f"{server.url}/admin/export/")
        page.get_by_role("link", name="Check and download Payroll bank list").click()
        page.get_by_role("heading", name="Not approved yet").wait_for()
        assert_accessible()
        # Its rows are written on another thread than its headings.
        assert "Not approved yet" in {row[3] for row in downloaded("Save the reasons")}
        page.get_by_label("Starting on or after").fill("2020-01-01")
        assert page.get_by_role("button", name="Download").count() == 0

        page.go_back()
        page.get_by_role("link", name="Check and download All answers").click()
        rows = downloaded("Download")
        assert sum(row[3].startswith("hire") for row in rows) == 250
        page.get_by_text(f"Cases read: {len(rows)}.").wait_for()
        assert_accessible()

        page.goto(f"{server.url}/admin/metrics/")
        page.locator("#funnel summary").click()
        assert page.locator("#funnel td").first.inner_text() == str(len(rows))
        assert page.locator("#funnel rect:not(.track)").first.bounding_box()["width"] > 200
        assert_accessible()

    assert page.faults == []
