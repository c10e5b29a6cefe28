import mimetypes

from paravent.web.static_files import FOLDER


def test_every_static_file_is_served_as_it_is_whatever_the_systems_registry_says(
    server, monkeypatch
):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_name: ("text/plain", None))
    client = server.client()

    for file in FOLDER.iterdir():
        served = client.get(f"/static/{file.name}").raise_for_status()
        assert served.content == file.read_bytes()
        assert not served.headers["content-type"].startswith("text/plain")


def test_a_file_is_compressed_only_for_a_client_that_accepts_it(server):
    clients = server.client(), server.client(**{"Accept-Encoding": "identity"})

    answers = [client.get("/static/live.js") for client in clients]

    assert [each.headers.get("content-encoding") for each in answers] == ["gzip", None]
    assert answers[0].text == answers[1].text


def test_a_browser_that_has_a_file_is_not_sent_it_again(server):
    etag = server.client().get("/static/live.js").headers["etag"]
    browser = server.client(**{"If-None-Match": etag})

    statuses = [browser.get(f"/static/{name}").status_code for name in ("live.js", "base.css")]

    assert statuses == [304, 200]
