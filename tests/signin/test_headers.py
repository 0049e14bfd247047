import pytest

pytestmark = pytest.mark.any_database


@pytest.mark.parametrize("address", ["/", "/me/", "/admin/", "/admin/login/", "/admin/account/", "/a2a", "/nowhere"])
def test_no_page_is_cached_framed_or_named_to_another_site(amy, address):
    response = amy.client.get(address)

    assert "no-store" in response["Cache-Control"]
    assert response["Referrer-Policy"] == "same-origin"
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
