"""The manual keeps up with the product."""

import re

import pytest

from tests.server import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text()):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(link)

    assert broken == []


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"\]\(docs/([\w.-]+\.md)\)", (ROOT / "README.md").read_text()))

    assert listed == {page.name for page in ROOT.glob("docs/*.md")}


def test_the_settings_page_lists_the_settings_that_are_read():
    source = "".join(module.read_text() for module in ROOT.glob("config/settings/*.py"))
    read = set(re.findall(r'environment\.\w+\(\s*"(BAODAO_\w+)"', source))
    rows = [line.split("|")[1] for line in (ROOT / "docs/settings.md").read_text().splitlines() if line.startswith("|")]

    assert set(re.findall(r"BAODAO_\w+", " ".join(rows))) == read
