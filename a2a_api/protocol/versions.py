import re

from a2a_api.protocol.errors import VersionNotSupportedError
from a2a_api.protocol.objects import Generation


def generation_of(version: str) -> Generation:
    """The generation that an A2A-Version header asks for. Patch numbers do not count, and none at all means 0.3."""
    if known := re.fullmatch(r"(0\.3|1\.0)(\.[0-9]+)?", version.strip() or Generation.V03):
        return Generation(known[1])
    raise VersionNotSupportedError("This agent speaks A2A 0.3 and 1.0. Send the header A2A-Version: 1.0 or 0.3.")


def expect_generation(version: str, expected: Generation) -> None:
    if generation_of(version) != expected:
        raise VersionNotSupportedError(f"This is a method of A2A {expected}. Send the header A2A-Version: {expected}.")
