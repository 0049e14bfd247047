import shutil
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import translation

from onboarding.models import Installation
from tests.backups import installations
from tests.server import Server


@pytest.fixture(autouse=True)
def files(settings, tmp_path, tmp_path_factory):
    """A data folder of the test's own, since other tests leave their files behind. Gives the storage's folder."""
    settings.BAODAO_DATA_DIR, settings.EMAIL_FILE_PATH = tmp_path, tmp_path / "mail"
    settings.BAODAO_BACKUP_DIR = tmp_path_factory.mktemp("beside") / "backups"
    storage = {"BACKEND": "onboarding.files.disk.DurableStorage", "OPTIONS": {"location": tmp_path / "files"}}
    settings.STORAGES = settings.STORAGES | {"default": storage}
    with translation.override("en"):
        yield tmp_path / "files"


@pytest.fixture
def command(db):
    """Runs a command in this process, on the test's database, and gives what it printed."""

    def run(*arguments):
        Installation.objects.get_or_create(pk=1, defaults={"is_demo": False, "key_check": "baodao"})
        run.output = StringIO()
        call_command(*map(str, arguments), stdout=run.output)
        return run.output.getvalue()

    return run


def populate(server):
    token = server.python(installations.POPULATE)
    (server.data_dir / "token.txt").write_text(token)


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    """A populated installation to leave alone, with its `token`, its `export` and a `backup`."""
    server = Server(tmp_path_factory.mktemp("original"))
    server.copy_data("populated", populate)
    server.token = (server.data_dir / "token.txt").read_text().strip()
    server.export = installations.export(server)
    server.backup = server.folder / "backup.tar"
    server.command("backup", server.backup)
    return server


@pytest.fixture
def installation(original, tmp_path):
    """A copy of it."""
    server = Server(tmp_path / "copy")
    shutil.copytree(original.data_dir, server.data_dir)
    return server
