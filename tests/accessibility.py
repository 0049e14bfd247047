"""What axe-core finds on the page that a browser shows."""

from tests import outside

WCAG_22_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}


def violations(page, options=WCAG_22_AA):
    """Each broken rule, with the selectors of the elements that break it."""
    axe = outside.module("axe_playwright_python.sync_playwright").Axe()
    found = axe.run(page, options=options | {"resultTypes": ["violations"]}).response["violations"]
    return [(violation["id"], [node["target"] for node in violation["nodes"]]) for violation in found]


def flaws(page):
    too_wide = page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
    return violations(page) + ["scrolls sideways"] * too_wide
