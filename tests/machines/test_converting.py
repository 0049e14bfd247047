"""Converting a form's answers on PostgreSQL, which will not alter a table whose constraint checks are pending."""

import pytest

from tests.server import Server

pytestmark = pytest.mark.real_clock

SEED = """
from fixtures.people import MEI
from onboarding.services.installation import installation_prepare
from tests import cases

installation_prepare()
cases.write(cases.invited(MEI), {"phone": "02-2000-0123"})
"""


def test_several_answers_are_encrypted_in_one_migration(tmp_path, postgres):
    server = Server(tmp_path, **postgres.empty_database())
    server.python(SEED)
    server.command("copy_form", "our_form")
    schema = tmp_path / "our_form/form_schema.py"
    schema.write_text(schema.read_text().replace("sensitivity=MASKED", "sensitivity=SECRET"))
    server.environment["BAODAO_FORM_DIR"] = "our_form"

    server.command("generate_models", "--convert", "email", "--convert", "mobile", "--convert", "phone")

    assert '"phone": "0220000123"' in server.command("export_hires", "--format", "jsonl").stdout
