"""Three skills, against the official SDK's server. Both sides are sent the same requests."""

import asyncio
import json
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, cycle
from statistics import median, quantiles
from typing import Any

from benchmarks.load.site import Site, baodao, yardstick
from benchmarks.load.wire import connected, skill_call
from benchmarks.report import Row, at_least, at_most

CASES, CLIENTS = 200, 16
ROUNDS, ROUND_SECONDS = 5, 4
TASK = b'"task"'
SAVED = b'"saved":["reg_street"]'
CONTRACT = b'"json_schema"'

_numbers = count()


@dataclass(frozen=True)
class Side:
    port: int
    request: Callable[[int], bytes]
    # What a good reply holds.
    expected: bytes
    # Of further processes, over which the clients spread evenly.
    more_ports: Sequence[int] = ()


@dataclass(frozen=True)
class Speed:
    per_second: float
    p99_milliseconds: float


def skills(site: Site) -> dict[str, Side]:
    def calling(skill: str) -> Callable[[int], bytes]:
        return lambda number: skill_call(site.tokens[number % CASES], skill)

    def submit_data(number: int) -> bytes:
        # An encrypted answer, and one that is new on every call.
        return skill_call(site.tokens[number % CASES], "submit_data", data={"reg_street": f"範例路{number}號"})

    return {
        "submit_data": Side(site.port, submit_data, SAVED),
        "get_status": Side(site.port, calling("get_status"), b'"progress"'),
        "get_requirements": Side(site.port, calling("get_requirements"), CONTRACT),
    }


def rows() -> Iterator[Row]:
    with baodao(CASES) as site:
        submit_data, get_status, get_requirements = skills(site).values()
        with yardstick("peer", "sqlite") as port:
            ours, peers = compare(submit_data, Side(port, submit_data.request, TASK))
        yield Row("`submit_data`", ours.per_second, "a second", at_least(2.5), peers.per_second)
        yield Row("its 99th percentile", ours.p99_milliseconds, "ms", at_most(0.1), peers.p99_milliseconds)

        with yardstick("peer", "memory") as port:
            ours, peers = compare(get_status, Side(port, get_status.request, TASK))
        yield Row("`get_status`", ours.per_second, "a second", at_least(2), peers.per_second)

        reply = asyncio.run(_one_call(get_requirements))
        with tempfile.NamedTemporaryFile("w") as file:
            print(json.dumps(reply["message"]["parts"][0]["data"]), file=file, flush=True)
            with yardstick("peer", "memory", file.name) as port:
                ours, peers = compare(get_requirements, Side(port, get_requirements.request, CONTRACT))
        yield Row("`get_requirements`", ours.per_second, "a second", at_least(2), peers.per_second)


async def _one_call(side: Side) -> Any:
    async with connected(side.port) as connection:
        return json.loads(await connection.exchange(side.request(next(_numbers)), side.expected))["result"]


def compare(*sides: Side, rounds: int = ROUNDS, seconds: float = ROUND_SECONDS) -> list[Speed]:
    """The median round of each side, after one to warm up."""
    for side in sides:
        # Alone, since the peer makes its table at its first request.
        asyncio.run(_one_call(side))
    timed = [[asyncio.run(_round(side, seconds)) for side in sides] for _round_number in range(rounds + 1)][1:]
    return [
        Speed(median(speed.per_second for speed in speeds), median(speed.p99_milliseconds for speed in speeds))
        for speeds in zip(*timed, strict=True)
    ]


async def _round(side: Side, seconds: float) -> Speed:
    start, milliseconds = time.perf_counter(), []

    async def client(port: int) -> None:
        async with connected(port) as connection:
            while (sent := time.perf_counter()) < start + seconds:
                await connection.exchange(side.request(next(_numbers)), side.expected)
                milliseconds.append(1000 * (time.perf_counter() - sent))

    ports = cycle([side.port, *side.more_ports])
    await asyncio.gather(*(client(next(ports)) for _client in range(CLIENTS)))
    per_second = len(milliseconds) / (time.perf_counter() - start)
    return Speed(per_second, quantiles(milliseconds, n=100, method="inclusive")[98])
