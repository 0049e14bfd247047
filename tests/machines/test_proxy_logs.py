"""The shipped nginx file in a real nginx, with nothing behind it."""

import re

import pytest

from tests.machines.test_deployment import nginx
from tests.server import free_ports

pytestmark = pytest.mark.real_clock

SECRET_ADDRESSES = (
    "/start/bdl_planted",
    "/admin/login/first/planted/",
    "/admin/login/welcome/MQ/planted/",
    "/admin/login/sso/callback/?code=planted",
    "/START/bdl_planted",
)


def test_no_link_reaches_the_proxys_logs_even_while_baodao_is_down(tmp_path):
    with nginx(tmp_path, *free_ports(3)) as proxy:
        for address in SECRET_ADDRESSES:
            redirect = proxy.http.get(proxy.plain_url + address)
            assert redirect.headers["Location"] == f"https://baodao.example.com{address}"
            proxy.http.get(address)
            proxy.http.get("/static/desk/desk.css", headers={"Referer": redirect.headers["Location"]})

    assert [path.name for path in tmp_path.glob("*.log") if "planted" in path.read_text()] == []
    access = (tmp_path / "baodao.access.log").read_text()
    assert re.findall(r"GET (\d+)", access) == ["301", "502", "502"] * len(SECRET_ADDRESSES)
    # Which process was tried, and that no connection was made.
    assert re.search(r" 502 \d+ 127\.0\.0\.1:\d+ - -$", access, re.MULTILINE)
