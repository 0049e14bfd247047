from datetime import datetime
from zoneinfo import ZoneInfo

import hypothesis
import pytest
import time_machine

hypothesis.settings.register_profile("quick", max_examples=100, derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("quick")

NOW = datetime(2026, 12, 25, 10, tzinfo=ZoneInfo("Asia/Taipei"))


@pytest.fixture(autouse=True)
def clock(request):
    """Today is 2026-12-25. `clock.shift(timedelta(...))` and `clock.move_to(...)` travel."""
    if request.node.get_closest_marker("real_clock"):
        yield None
    else:
        with time_machine.travel(NOW.timestamp()) as traveller:
            yield traveller
