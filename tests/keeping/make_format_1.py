"""Writes format_1/, the stored data that every later version must open: python -m tests.keeping.make_format_1

Once a version is released its fixture is never made again. A new format gets a new folder beside it.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.server import Server

FIXTURE = Path(__file__).parent / "format_1"
KEY = "format-1-test-key-for-invented-people-only"


def main():
    shutil.rmtree(FIXTURE, ignore_errors=True)
    (FIXTURE / "keys").mkdir(parents=True)
    (FIXTURE / "keys" / "data_keys").write_text(KEY + "\n")
    with TemporaryDirectory() as folder:
        server = Server(folder, BAODAO_KEYS=KEY, BAODAO_SECRET_KEY=KEY)
        token = server.python("from tests.keeping.installations import populate; print(populate())").strip()
        (FIXTURE / "token.txt").write_text(token + "\n")
        server.command("export_hires", "--format", "jsonl", "--output", FIXTURE / "export.jsonl")
        server.command("backup", FIXTURE / "backup.tar")
        shutil.copytree(server.data_dir / "files", FIXTURE / "files")
        with closing(sqlite3.connect(server.data_dir / "baodao.sqlite3")) as database:
            (FIXTURE / "database.sql").write_text("\n".join(database.iterdump()) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
