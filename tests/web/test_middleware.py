import pytest


@pytest.mark.parametrize("path", ["/", "/docs", "/healthz", "/nowhere", "/static/icon.svg"])
def test_a_page_answers_head_with_the_headers_of_get(server, path):
    browser = server.client(Accept="text/html")

    head, get = browser.head(path), browser.get(path)

    assert (head.status_code, head.content) == (get.status_code, b"")
    assert {**head.headers, "date": ""} == {**get.headers, "date": ""}


def test_head_on_a_stream_ends_at_once_and_leaves_the_connection_usable(camp):
    assert camp.http.head(f"/t/{camp.table}/live/play").status_code == 200
    assert camp.http.head(f"/t/{camp.table}").status_code == 200


def test_a_static_file_may_load_nothing_and_a_missing_one_keeps_the_pages_policy(server):
    found, missing = (server.client().get(f"/static/{name}") for name in ("icon.svg", "none.js"))

    assert found.headers["content-security-policy"] == "default-src 'none'; frame-ancestors 'none'"
    assert "style-src 'self'" in missing.headers["content-security-policy"]
