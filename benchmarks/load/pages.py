"""The first step of the hire's form, opened and autosaved, against a bare view. One request at a time."""

import gzip
import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import count, cycle
from urllib.parse import urlencode

from benchmarks.load.site import Site, baodao, yardstick
from benchmarks.report import Row, at_most
from benchmarks.timing import median_milliseconds

HIRES, TURNS = 50, 500
STEP = "/me/step/1"
CSRF_TOKEN = "a" * 32
DRAWN = re.compile(r'name="(was:birthday|page:revision)" value="([^"]*)"')


class Hire:
    def __init__(self, server: HTTPConnection, case: int, visit: str) -> None:
        self.server, self.case, self.saves = server, case, count(1)
        self.drawn: dict[str, str] = {}
        self.headers = {"Cookie": f"baodao_visit={visit}; csrftoken={CSRF_TOKEN}", "Accept-Encoding": "gzip"}
        self.open_step()

    def open_step(self) -> None:
        self.server.request("GET", STEP, headers=self.headers)
        self._expect('name="birthday"')

    def autosave(self) -> None:
        number = next(self.saves)
        year = 1950 + number % 50
        entries = {
            "csrfmiddlewaretoken": CSRF_TOKEN,
            "page:case": self.case,
            "birthday": f"{year}/3/7",
            **self.drawn,
        }
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Hire-Autosave": f"page {number}"}
        self.server.request("POST", STEP, urlencode(entries), self.headers | headers)
        self._expect(f'name="was:birthday" value="{year}-03-07"')

    def _expect(self, words: str) -> None:
        page = gzip.decompress(self.server.getresponse().read()).decode()
        if words not in page:
            raise RuntimeError(f"The page lacks {words}")
        self.drawn = dict(DRAWN.findall(page))


@contextmanager
def filling_in(site: Site) -> Iterator[dict[str, Callable[[], None]]]:
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=60)) as server:
        hires = [Hire(server, case, visit) for case, visit in enumerate(site.visits, start=1)]
        # It would be dropped while another site is made ready. The next request opens it again.
        server.close()
        saving, opening = cycle(hires), cycle(reversed(hires))
        yield {"an autosave": lambda: next(saving).autosave(), "a hire's page": lambda: next(opening).open_step()}


def rows() -> Iterator[Row]:
    with (
        baodao(HIRES) as site,
        filling_in(site) as requests,
        yardstick("bare") as bare_port,
        closing(HTTPConnection("127.0.0.1", bare_port, timeout=60)) as bare,
    ):

        def call_bare() -> None:
            bare.request("POST", "/")
            if b'"name"' not in bare.getresponse().read():
                raise RuntimeError("The bare view failed.")

        autosave, page, baseline = median_milliseconds(*requests.values(), call_bare, turns=TURNS)
    yield Row("an autosave", autosave, "ms", at_most(5), baseline)
    yield Row("a hire's page", page, "ms", at_most(10), baseline)
