"""Whatever is sent gets the error object, in the caller's language, and changes nothing."""

import json
from contextlib import closing
from http.client import HTTPConnection

import pytest

from paravent.core.limits import ARCHIVE_BYTES, REQUEST_BYTES, SHEET_BYTES
from tests.web.api.reading import everything, message, refusal

BAD, TOO_LARGE = (422, "bad_request"), (413, "too_large")
ODD = ["%00", "%0D%0AX-Odd:1", "%FF%FE", "%F0%9F%8E%B2", "..%2F..", "'%20OR%201=1", "x" * 5000]


@pytest.fixture(scope="module")
def gm(server):
    """Nothing in this file changes the table."""
    gm = server.table()
    before = everything(gm)
    yield gm
    assert everything(gm) == before


def command(type, **fields):
    return json.dumps({"type": type, **fields}).encode()


def sheets_of(character):
    return command("load_sheets", sheets={"system": "ardeur", "characters": [character]})


BODIES = [
    (b"", BAD, "not valid JSON"),
    (b'{"type": "undo"', BAD, "not valid JSON"),
    (b'{"type": "undo"} {}', BAD, "not valid JSON"),
    ('{"type": "concede", "character": "Ysé"}'.encode("cp1252"), BAD, "UTF-8"),
    (b'{"type": "concede", "character": "\\ud800"}', BAD, "UTF-8"),
    (b"[]", BAD, "JSON object"),
    (b"null", BAD, "JSON object"),
    (b"{}", BAD, "“type” is missing"),
    (b"[" * 100_000, TOO_LARGE, "nested"),
    (b'{"a":' * 5000 + b"1" + b"}" * 5000, TOO_LARGE, "nested"),
    (command("rol"), BAD, "did you mean “roll”"),
    (command(["roll"]), BAD, "types of command"),
    (command("concede"), BAD, "“character” is missing"),
    (command("undo", entri="x"), BAD, "“entri” is unknown"),
    (command("act", character="Ysé", bid={"tool": []}), BAD, "“bid.tool” is unknown"),
    (command("adjust", character="Ysé", by="1"), BAD, '“by” cannot be "1"'),
    (command("adjust", character="Ysé", by=True), BAD, "“by” cannot be true"),
    (command("adjust", character="Ysé", by=float("nan")), BAD, "“by” cannot be NaN"),
    (command("adjust", character="Ysé", by=10**400), (422, "out_of_range"), "-999 to 999"),
    (command("set_rule", rule="open_bids", value="oui"), BAD, "“value” cannot be"),
    (command("load_sheets", sheets={}), BAD, "“sheets.system” is missing"),
    (sheets_of({}), BAD, "“sheets.characters.0.name” is missing"),
    (sheets_of({"name": 3}), BAD, "“sheets.characters.0.name” cannot be 3"),
    (command("bid", character="Ysé", traits=[1] * 2000), BAD, "too many wrong values"),
    (command("add_character", name="x" * 121), (422, "out_of_range"), "120"),
    (command("add_character", name="x", notes="x" * 10_001), (422, "out_of_range"), "10"),
    (command("add_character", name="x", notes="\0"), (422, "bad_value"), "control character"),
    (command("roll", score=4), (422, "wrong_system"), "Ardeur"),
]


@pytest.mark.parametrize(("body", "expected", "cause"), BODIES, ids=range(len(BODIES)))
def test_a_bad_command_is_refused_with_its_cause_in_either_language(gm, body, expected, cause):
    english, french = (
        gm.http.post(f"{gm.api}/commands", content=body, headers={"Accept-Language": language})
        for language in ("en", "fr")
    )

    assert refusal(english) == refusal(french) == expected
    assert cause in message(english)
    assert message(french) != message(english)


def test_a_body_may_start_with_a_byte_order_mark(ravine):
    body = b"\xef\xbb\xbf" + command("roll", score=4)

    assert ravine.http.post(f"{ravine.api}/commands", content=body).json()["score"] == 4


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("fr-CA,fr;q=0.9,en;q=0.8", "fr"),
        ("de, FR;q=0.5, en;q=0.4", "fr"),
        ("fr;q=0.1,en", "en"),
        ("fr;q=0", "en"),
        ("de;x=fr", "en"),
        (b"\xff;q=;;,,q=9.9.9", "en"),
    ],
)
def test_a_refusal_follows_accept_language(server, header, language):
    answer = server.client().get("/api/v1/nothing", headers={"Accept-Language": header})

    assert ("There is nothing" in message(answer)) == (language == "en")


def answer_to_unfinished(server, token, path, headers, sent=b""):
    """The request never ends, so only a server that does not wait for it can answer."""
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=20)) as connection:
        connection.putrequest("POST", path)
        for name, value in {"Authorization": f"Bearer {token}", **headers}.items():
            connection.putheader(name, value)
        connection.endheaders(sent)
        answer = connection.getresponse()
        error = json.load(answer)["error"]
    return (answer.status, error["code"]), error["message"]


LIMITS = [
    ("/api/v1/tables/{table}/commands", REQUEST_BYTES),
    ("/api/v1/tables/{table}/links", REQUEST_BYTES),
    ("/api/v1/tables", REQUEST_BYTES),
    ("/api/v1/invitations/bababa-bababa", REQUEST_BYTES),
    ("/api/v1/tables/{table}/sheets", SHEET_BYTES),
    ("/t/{table}/sheets/preview", SHEET_BYTES),
]


@pytest.mark.parametrize(("path", "limit"), [*LIMITS, ("/api/v1/archives", ARCHIVE_BYTES)])
def test_a_body_announced_past_the_limit_is_refused_before_it_is_sent(server, gm, path, limit):
    headers = {"Content-Length": limit + 1, "Accept-Language": "fr"}

    refused, said = answer_to_unfinished(
        server, server.host_token, path.format(table=gm.table), headers
    )

    assert refused == TOO_LARGE
    assert f" {limit // 1_000_000} Mo" in " ".join(said.split())


@pytest.mark.parametrize(("path", "limit"), LIMITS)
def test_a_chunked_body_is_refused_as_soon_as_it_passes_the_limit(server, gm, path, limit):
    chunks = (b"%x\r\n%s\r\n" % (10_000, b" " * 10_000)) * (limit // 10_000 + 1)
    headers = {"Transfer-Encoding": "chunked"}

    refused, said = answer_to_unfinished(
        server, server.host_token, path.format(table=gm.table), headers, chunks
    )

    assert (refused, f" {limit // 1_000_000} MB" in said) == (TOO_LARGE, True)


@pytest.mark.parametrize("path", ["/api/v1/archives", "/api/v1/tables/{table}/sheets"])
def test_a_strangers_upload_is_refused_unread(server, gm, path):
    headers = {"Content-Length": SHEET_BYTES}

    refused, _ = answer_to_unfinished(server, "unknown", path.format(table=gm.table), headers)

    assert refused == (401, "unauthorized")


def test_a_chunked_body_of_exactly_the_limit_is_taken(ravine):
    body = command("roll", score=4).ljust(REQUEST_BYTES)

    answer = ravine.http.post(f"{ravine.api}/commands", content=iter([body[:9], body[9:]]))

    assert answer.json()["score"] == 4


@pytest.mark.parametrize("content", [b"", b"{}", b"\xff\x00PK", b"[" * 100_000], ids=len)
def test_what_is_no_archive_makes_no_table(server, content):
    before = server.host.get("/api/v1/tables").json()

    answer = server.host.post("/api/v1/archives", content=content)

    assert refusal(answer) in [(422, "bad_archive"), TOO_LARGE]
    assert server.host.get("/api/v1/tables").json() == before


@pytest.mark.parametrize("odd", ODD, ids=lambda odd: odd[:12])
def test_odd_characters_in_an_address_find_nothing(server, gm, odd):
    host = server.client(server.host_token, **{"X-Forwarded-For": "192.0.2.4"})
    paths = [f"/api/v1/tables/{odd}", f"/api/v1/tables/{odd}/events", f"/api/v1/invitations/{odd}"]

    answers = [host.get(path) for path in [*paths, f"/static/{odd}", f"/{odd}"]]
    answers.append(host.delete(f"{gm.api}/seats/{odd}"))

    assert set(map(refusal, answers)) == {(404, "not_found")}
    assert refusal(host.get(f"{gm.api}/log?before={odd}")) == (422, "unknown_name")
    assert refusal(host.get(f"{gm.api}/log?limit={odd}")) == BAD
    assert refusal(host.get(f"/seat/{odd}"))[0] in (401, 404)


@pytest.mark.parametrize("odd", [b"\xff\xfe", b'"; a=b, [::', b"Bearer", b"x" * 9000], ids=len)
def test_odd_characters_in_a_header_break_nothing(server, ravine, odd):
    stranger = server.client()
    for headers in (
        {"Authorization": odd},
        {"Authorization": b"Bearer " + odd},
        {"Cookie": b"paravent-host=" + odd},
    ):
        assert refusal(stranger.get(ravine.api, headers=headers)) == (401, "unauthorized")

    headers = dict.fromkeys(["Idempotency-Key", "Host", "Content-Type", "X-Forwarded-For"], odd)
    first, again = (
        ravine.http.post(
            f"{ravine.api}/commands", content=command("roll", score=4), headers=headers
        )
        for _ in range(2)
    )
    assert first.raise_for_status().json() == again.json()


@pytest.mark.parametrize(
    ("path", "allowed"),
    [("/api/v1/tables/x", "GET, PATCH, DELETE"), ("/healthz", "GET, HEAD"), ("/docs", "GET, HEAD")],
)
def test_a_wrong_method_is_told_the_right_ones(gm, path, allowed):
    answer, page = gm.http.put(path), gm.http.put(path, headers={"Accept": "text/html"})

    assert (refusal(answer), answer.headers["allow"]) == ((405, "bad_request"), allowed)
    assert page.status_code == 405
