"""Django's SQLite backend, with a private file and a memory of how it rewrote each statement's placeholders."""

import stat
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base


@lru_cache(maxsize=256)
def _rewritten(query: str) -> str:
    """This takes as long as running a short query does."""
    return base.FORMAT_QMARK_REGEX.sub("?", query).replace("%%", "%")


def _keep_private(database: Path) -> None:
    """SQLite would let every user read it, in a folder that the operator made. A new log takes the file's mode."""
    with suppress(OSError):
        database.touch(0o600, exist_ok=False)
    for path in (Path(f"{database}{ending}") for ending in ("", "-wal", "-shm")):
        with suppress(OSError):
            if (mode := path.stat().st_mode) & stat.S_IRWXO:
                path.chmod(mode & ~stat.S_IRWXO)


class Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        return _rewritten(query) if param_names is None else super().convert_query(query, param_names=param_names)


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.is_in_memory_db():
            _keep_private(Path(conn_params["database"]))
        return super().get_new_connection(conn_params)

    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=Cursor)
