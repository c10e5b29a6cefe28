import pytest

from tests.serving import Follower, InProcessServer


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """It believes X-Forwarded-For, so that a test can spend the guesses of its own address."""
    location = str(tmp_path_factory.mktemp("server") / "tables.db")
    running = InProcessServer(location, trusted_proxies=("127.0.0.1",))
    yield running
    running.stop()
    assert running.errors == []


@pytest.fixture
def follow():
    followers = []

    def open_stream(seat):
        followers.append(Follower(seat))
        return followers[-1]

    yield open_stream
    for follower in followers:
        follower.close()


@pytest.fixture(scope="session")
def openapi(server):
    return server.client().get("/openapi.json").raise_for_status().json()
