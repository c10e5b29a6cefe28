from paravent.web.app import STATIC


def test_every_static_file_is_served_as_it_is(server):
    client = server.client()

    for file in STATIC.iterdir():
        served = client.get(f"/static/{file.name}").raise_for_status()
        assert served.content == file.read_bytes()
        assert not served.headers["content-type"].startswith("text/plain")
