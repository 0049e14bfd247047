"""A chart is a few labelled counts. This works out where its marks go; the templates draw them as SVG."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import pgettext_lazy

from onboarding.schema import Progress

BAR_PITCH = 38
COLUMNS_BASELINE, TALLEST_COLUMN = 130, 108


@dataclass(frozen=True)
class Bar:
    label: str
    count: int
    out_of: int
    # A colour class of the desk's.
    tone: str = ""

    @property
    def percent(self) -> int:
        return Progress(self.count, self.out_of).pct if self.out_of else 0

    @property
    def share(self) -> str:
        return f"{self.percent}%" if self.out_of else "–"


@dataclass(frozen=True)
class Mark:
    """In pixels from the top, and in percent of the chart's width."""

    bar: Bar
    y: int
    x: float = 0
    width: float = 0
    height: int = 0


@dataclass(frozen=True)
class Chart:
    slug: str
    title: str
    # What exactly is counted.
    note: str
    bars: Sequence[Bar]
    # The one figure to take away.
    headline: str = ""

    template = "metrics/bars.svg"
    heading = pgettext_lazy("metrics", "Item")

    @property
    def is_empty(self) -> bool:
        return not any(bar.out_of for bar in self.bars)

    @property
    def height(self) -> int:
        return BAR_PITCH * len(self.bars)

    def marks(self) -> Iterator[Mark]:
        for index, bar in enumerate(self.bars):
            yield Mark(bar, index * BAR_PITCH, width=round(100 * bar.count / (bar.out_of or 1), 2))


class Histogram(Chart):
    template = "metrics/columns.svg"
    heading = pgettext_lazy("metrics", "Days")

    @property
    def height(self) -> int:
        return COLUMNS_BASELINE + 24

    def marks(self) -> Iterator[Mark]:
        most, width = max(bar.count for bar in self.bars) or 1, round(100 / len(self.bars), 2)
        for index, bar in enumerate(self.bars):
            # One in a thousand still shows.
            height = bar.count and max(1, TALLEST_COLUMN * bar.count // most)
            yield Mark(bar, COLUMNS_BASELINE - height, round(index * width, 2), width, height)
