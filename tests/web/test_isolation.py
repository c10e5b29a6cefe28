"""One table's heavy requests wait in a line of their own, and the others play on."""

import html
import re
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from paravent.service import heavy_work, play, story, tables
from paravent.service.heavy_work import HeavyWork
from paravent.storage import codec
from tests.serving import PATIENCE, SHEETS, InProcessServer, Seat

CAMP = (SHEETS / "camp.yaml").read_bytes()
HEAVY_REQUESTS = [
    ("POST", "/t/{}/sheets/preview"),
    ("POST", "/api/v1/tables/{}/sheets"),
    ("GET", "/api/v1/tables/{}/archive"),
    *(
        ("GET", f"/t/{{}}/{document}")
        for document in ("story/cast", "chronicle.md", "ledger.csv", "print", "sheets.yaml")
    ),
    ("GET", "/t/{}/sheets.csv"),
]


def send(gm, method, path):
    content = CAMP.replace(b"Marcel", b"Martin") if method == "POST" else None
    return gm.http.request(method, path.format(gm.table), content=content)


def test_heavy_requests_past_the_bound_are_refused_at_once_while_every_table_plays_on(
    server, camp, ravine, monkeypatch
):
    go, run = threading.Event(), HeavyWork.run

    def held(self, table, work, *arguments, small):
        def late(*given):
            assert table != camp.table or go.wait(PATIENCE)
            return work(*given)

        return run(self, table, late, *arguments, small=True)

    monkeypatch.setattr(HeavyWork, "run", held)
    monkeypatch.setattr(heavy_work, "IN_LINE_FOR_A_TABLE", len(HEAVY_REQUESTS) - 1)

    with ThreadPoolExecutor(len(HEAVY_REQUESTS)) as threads:
        sent = as_completed([threads.submit(send, camp, *each) for each in HEAVY_REQUESTS])
        try:
            refused = next(sent).result()
            assert (refused.status_code, refused.headers["Retry-After"]) == (429, "5")
            assert camp.do("adjust", character="Marcel", by=1)["kind"] == "adjust"
            assert ravine.do("roll", score=3)["kind"] == "roll"
            assert send(ravine, "GET", "/t/{}/chronicle.md").status_code == 200
        finally:
            go.set()
        assert {each.result().status_code for each in sent} == {200}


@pytest.mark.slow
def test_a_large_table_gets_the_same_documents_from_a_child_process(camp, monkeypatch):
    camp.do("start_scene", title="Le péage")
    camp.http.headers["Accept-Language"] = "fr"
    documents = [each for each in HEAVY_REQUESTS if each[0] == "GET"]
    from_here = [send(camp, *each).raise_for_status().content for each in documents]
    monkeypatch.setattr(tables, "SMALL_TABLE", 0)
    monkeypatch.setattr(codec, "read_outline", lambda _body: pytest.fail("parsed by the server"))

    assert [send(camp, *each).content for each in documents] == from_here


def test_however_many_commands_a_table_sends_they_take_one_thread(camp, ravine, monkeypatch):
    go, waiting, do = threading.Event(), threading.Semaphore(0), play.Play.do

    def slow(self, seat, *rest):
        if seat.table == camp.table:
            waiting.release()
            assert go.wait(PATIENCE)
        return do(self, seat, *rest)

    monkeypatch.setattr(play.Play, "do", slow)
    with ThreadPoolExecutor(12) as threads:
        sent = [threads.submit(camp.do, "adjust", character="Ysé", by=1) for _ in range(12)]
        try:
            assert waiting.acquire(timeout=PATIENCE)
            assert ravine.do("roll", score=3)["kind"] == "roll"
            assert not waiting.acquire(blocking=False)
        finally:
            go.set()
    assert len({each.result()["id"] for each in sent}) == 12


def test_120_pending_actions_weigh_no_more_on_the_game_masters_page_than_a_dozen(camp):
    def weight_with(count):
        for n in range(count):
            camp.do("open_action", character=f"P{n % 10}")
        return len(camp.http.get(f"/t/{camp.table}").raise_for_status().content)

    for n in range(10):
        camp.do("add_character", name=f"P{n}")

    with_12, with_120 = weight_with(12), weight_with(108)

    assert len(camp.get()["pending"]) == 120
    assert with_120 < min(with_12 * 1.1, 100_000)


def test_a_long_session_leads_from_page_to_page_with_or_without_its_secrets(ravine, monkeypatch):
    monkeypatch.setattr(story, "STORY_PAGE", 3)
    for title in ("Un", "Deux", "Trois"):
        ravine.do("start_scene", title=title)
        ravine.do("roll", score=3, visibility="secret", reason=f"Embuscade {title}")

    def pages(address):
        page = ravine.http.get(address).raise_for_status().text
        yield page
        if link := re.search(r'rel="next" href="([^"]+)"', page):
            yield from pages(html.unescape(link[1]))

    first = f"/t/{ravine.table}/story?session=1"
    public, whole = (list(pages(first + query)) for query in ("", "&secrets=true"))

    titles = [re.findall("<h3>(Un|Deux|Trois)</h3>", page) for page in public]
    assert titles == [["Un", "Deux"], ["Trois"]]
    assert "Embuscade" not in "".join(public)
    assert [page.count("Embuscade") for page in whole] == [1, 1, 1]


def test_a_server_applies_its_hosts_quotas_and_a_retried_creation_takes_no_room(tmp_path, request):
    server = InProcessServer(str(tmp_path / "club.db"), visitor_tables=1, visitor_rate=2)
    request.addfinalizer(server.stop)
    visitor = server.client(**{"Idempotency-Key": "sixteen letters."})
    new = {"name": "Ma table", "system": "2d6", "example": True}

    lost, gm = (Seat(server, visitor.post("/api/v1/tables", json=new).json()) for _ in range(2))

    assert lost.table == gm.table
    assert [entry["kind"] for entry in gm.get("/log")["entries"]].count("scene") == 1
    hurried = gm.send("roll", score=3)
    assert (hurried.status_code, 0 < int(hurried.headers["Retry-After"]) <= 60) == (429, True)
