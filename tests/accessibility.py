"""What axe-core finds on the page that a browser shows."""

from tests import outside

WCAG_22_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
# Its whole report takes long to write and to hand over.
RUN = """async (options) => {
    const report = await axe.run({...options, resultTypes: ["violations"], reporter: "no-passes"});
    return report.violations.map((violation) => [violation.id, violation.nodes.map((node) => node.target)]);
}"""


def violations(page, options=WCAG_22_AA):
    """Each broken rule, with the selectors of the elements that break it."""
    page.evaluate(outside.module("axe_playwright_python.base").AXE_SCRIPT)
    return page.evaluate(RUN, options)


def flaws(page):
    too_wide = page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
    return violations(page) + ["scrolls sideways"] * too_wide
