"""Room on the interpreter's stack for deep calls, such as those of nested templates.

CPython keeps its frames in blocks of 16 kB, and gives a block back to the system as soon as a call leaves it. A loop at
the edge of a block therefore maps and unmaps memory at every turn (https://github.com/python/cpython/issues/142183).
"""

from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")


def with_room(work: Callable[[], Result]) -> Result:
    return work()


# A frame of just over 256 kB gets a block of 512 kB, whose other half then holds all the frames above it.
with_room.__code__ = with_room.__code__.replace(co_stacksize=2**15)
