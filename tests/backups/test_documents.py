"""Documents to sign and a turned scan, through an upgrade, a change of keys, a backup and a restore."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.backups.formats import FORMAT_1
from tests.backups.installations import export, with_keys_of

pytestmark = pytest.mark.real_clock

HRS_DOING = """
UPDATE onboarding_document SET pages = 2, quarter_turns = 3 WHERE id = 1;
INSERT INTO onboarding_lettertemplate (language, title, body, updated_at) VALUES ('en', 'Offer', '{name}', '2026-01-01')
"""
SIGNING = "SELECT id, letter_due, letter_signed_at FROM onboarding_case WHERE erased_at IS NULL ORDER BY id"
AGREED = "SELECT case_id, due, signed_at FROM onboarding_agreement WHERE state != 'replaced' ORDER BY case_id"
STORE = """
from onboarding.services.company_pdfs import company_pdf_store
from tests import uploads
print(company_pdf_store(uploads.pdf()))
"""
LOOK = """
import json
from django.contrib.auth.models import User
from fixtures import cases, people
from onboarding.models import Page
from onboarding.services.company_pdfs import company_pdf_read
from tests import uploads
print(json.dumps([
    company_pdf_read(%r) == uploads.pdf(),
    cases.invited(people.MARIA).agreements.get().title,
    User.objects.get(username="hr").has_perm("onboarding.change_lettertemplate"),
    [(page.number, page.quarter_turns, page.upload.size) for page in Page.objects.filter(document=1)],
]))
"""


def test_the_releases_letters_and_pages_and_a_companys_pdf_come_through_whole(tmp_path):
    old = with_keys_of(FORMAT_1, tmp_path / "old")
    shutil.copytree(FORMAT_1 / "files", old.data_dir / "files")
    with closing(sqlite3.connect(old.data_dir / "baodao.sqlite3", isolation_level=None)) as database:
        database.executescript((FORMAT_1 / "database.sql").read_text(encoding="utf-8") + HRS_DOING)
        before = database.execute(SIGNING).fetchall()
        export(old)
        assert database.execute(AGREED).fetchall() == before
    name = old.python(STORE).strip()

    old.command("backup", tmp_path / "backup.tar")
    new = with_keys_of(FORMAT_1, tmp_path / "new")
    new.command("restore", tmp_path / "backup.tar")
    new.command("rotate_keys")

    assert "0 missing, 0 damaged, 0 orphaned" in new.command("verify").stdout
    assert json.loads(new.python(LOOK % name)) == [True, "Offer", True, [[0, 3, 93], [1, 3, 93]]]
