"""Sends a file of answers, knowing nothing of the form but what the server tells."""

import asyncio
import contextlib
from pathlib import Path
from typing import Any

from a2a_api.client.connection import Connection, FillError, UnreachableError
from a2a_api.protocol.documents import cleaned, parse_json
from a2a_api.protocol.errors import ProtocolError

RECONNECT_SECONDS = 2
# These say what is left to do, unless they are about an answer that was sent and not saved.
REMAINING = ("required", "human_required", "returned")


def read_answers(path: Path) -> dict[str, Any]:
    try:
        answers = cleaned(parse_json(_read(path)))
    except ProtocolError as error:
        raise FillError(f"{path} cannot be sent. {error}") from None
    if not isinstance(answers, dict):
        raise FillError(f"{path} must hold one JSON object, of answers by key.")
    return answers


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise FillError(f"cannot read {path}: {error.strerror}.") from None


def _paths(answer: Any) -> list[str]:
    """A file field takes one path, or a list of them in the order of its pages."""
    paths = answer if isinstance(answer, list) else [answer]
    return paths if all(isinstance(path, str) for path in paths) else []


class Filling:
    def __init__(self, connection: Connection, lang: str) -> None:
        self.connection = connection
        self.lang = lang
        self.last_line = ""

    async def call(self, skill: str, file: bytes | None = None, **inputs: Any) -> dict[str, Any]:
        return await self.connection.call({"skill": skill, "lang": self.lang, **inputs}, file)

    async def send(self, answers: dict[str, Any], *, folder: Path, final: bool) -> bool:
        """Whether everything was accepted and, with `final`, submitted."""
        requirements = await self.call("get_requirements")
        print(f"Connected to {self.connection.card.name} by {self.connection.binding}.")
        fields = [field for group in requirements["groups"] for field in group["fields"]]
        file_keys = [field["key"] for field in fields if field.get("skill") == "upload_document"]
        files = {
            key: [_read(folder / path) for path in paths] for key in file_keys if (paths := _paths(answers.get(key)))
        }

        # Answers go first, because they decide which files are asked for.
        data = {key: value for key, value in answers.items() if key not in files}
        result = await self.call("submit_data", data=data)
        print(f"Saved {len(result['saved'])} answers.")
        unsaved = data.keys() - set(result["saved"])
        refused = [error for error in result["errors"] if error["code"] not in REMAINING or error["field"] in unsaved]
        for key, contents in files.items():
            refused += await self._upload(key, contents)
        # HR returned some items only, and the same file is sent again with those mended.
        if result["state"] == "returned" and (locked := [error for error in refused if error["code"] == "locked"]):
            print(f"Left {len(locked)} items as they are, since HR did not return them.")
            refused = [error for error in refused if error not in locked]

        # A refused value leaves the old one in place, and that is not what the user meant to submit.
        result = await self.call("submit_data", data={}, final=final and not refused)
        _print_errors("Refused", refused)
        _print_errors("Remaining", [error for error in result["errors"] if error not in refused])
        self.report(result)
        return not refused and (result["ok"] or not final)

    async def _upload(self, key: str, contents: list[bytes]) -> list[dict[str, Any]]:
        """The errors of the first file that is refused. Those after it would be added to the wrong pages."""
        for number, content in enumerate(contents):
            upload = await self.call("upload_document", content, field=key, **({"add": True} if number else {}))
            if not upload["ok"]:
                return list(upload["errors"])
            print(f"Uploaded {key} ({int(upload['document']['size']):,} bytes).")
        return []

    async def wait(self) -> bool:
        """Follows the case through restarts of the server. Whether HR approved."""
        print("Waiting for HR's decision.", flush=True)
        while True:
            with contextlib.suppress(UnreachableError):
                if decision := await self._next_decision():
                    break
            await asyncio.sleep(RECONNECT_SECONDS)
        if decision == "returned":
            _print_errors("Returned", (await self.call("submit_data", data={}))["errors"])
        return decision == "approved"

    async def _next_decision(self) -> str | None:
        if decision := self.report(await self.call("get_status")):
            return decision
        async with contextlib.aclosing(self.connection.follow()) as statuses:
            async for status in statuses:
                if "state" in status and (decision := self.report(status)):
                    return decision
        return None

    def report(self, status: dict[str, Any]) -> str | None:
        """Prints the status if it is news, and returns HR's decision if there is one."""
        done, total = (int(status["progress"][count]) for count in ("done", "total"))
        waiting = f", waiting on {status['waiting_on']}" if status["waiting_on"] else ""
        line = f"{status['state']}: {done} of {total} done{waiting}."
        if line != self.last_line:
            print(line, flush=True)
        self.last_line = line
        return status["state"] if status["state"] in ("approved", "returned", "withdrawn") else None


def _print_errors(heading: str, errors: list[dict[str, Any]]) -> None:
    if errors:
        print(f"{heading}:")
    for error in errors:
        print(f"  {error['field']} ({error['label']}): {error['message']}")
