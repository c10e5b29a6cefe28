"""Every command and every route, against every kind of seat."""

from dataclasses import dataclass, replace

import pytest

from tests.serving import SHEETS
from tests.table.party import picture
from tests.web.api.reading import everything, refusal

GM, OWNER = "the game master", "the game master, or the character's player"
EARLIER = "the id that the last step of the preparation gave"
UNAUTHORIZED, FORBIDDEN = (401, "unauthorized"), (403, "not_allowed")

MARCEL = {"character": "Marcel"}
FORCE = {"character": "Sarana", "attribute": "Force"}
PENDING = [("bid", MARCEL | {"theme": "Bagarre", "tools": ["tabouret"], "spoken": True})]
WON = [("act", MARCEL | {"bid": {"theme": "Bagarre"}, "difficulty": 0})]
DUEL = {"bid": {"theme": "Bagarre"}, "opponent_bid": {}}
BEATS_RAOUL = DUEL | {"character": "Marcel", "against": "Raoul"}
BEATS_MARCEL = DUEL | {"character": "Raoul", "against": "Marcel"}
DRAINED = [("act", BEATS_MARCEL), ("spend_margin", {"choice": "drain"})]
ADJUSTED = [("adjust", MARCEL | {"by": 1})]
SECRET = [("act", MARCEL | {"bid": {"theme": "Bagarre"}, "difficulty": 2, "secret": True})]
BOUGHT = [("add_context", {"name": "barricade", "paid": {"Marcel": 1}})]
ENDED = [("end_adventure", {})]
BARE = {"system": "ardeur"}
MISTY = BARE | {"contexts": {"brume": 1}}
PAGES = [("add_page", {"title": "Le col"})]
MASKED = [("edit_character", {"character": "Espion", "alias": "Un moine", "shown": True})]
COUNTED = [("add_counter", MARCEL | {"name": "Rations", "value": 3})]
HUNGRY = [("add_condition", {"character": "Sarana", "name": "Faim", "modifier": -1})]
SCARRED = [("add_item", MARCEL | {"kind": "weakness", "name": name, "value": -1}) for name in "ABC"]

# The type, who may send it, its fields, and what is done beforehand.
COMMANDS = [
    ("roll", OWNER, FORCE, []),
    ("roll", GM, FORCE | {"visibility": "secret"}, []),
    ("roll", GM, {"score": 4}, []),
    ("ask_roll", GM, FORCE, []),
    ("open_action", OWNER, MARCEL | {"bid": {"theme": "Bagarre"}}, []),
    ("open_action", GM, MARCEL | {"bid": {"theme": "Bagarre"}, "difficulty": 0}, []),
    ("bid", OWNER, MARCEL | {"theme": "Bagarre"}, []),
    ("withdraw", OWNER, MARCEL, PENDING),
    ("spend_margin", OWNER, {"choice": "skip"}, [("act", BEATS_RAOUL)]),
    ("take_drain", OWNER, MARCEL, DRAINED),
    ("take_weakness", OWNER, MARCEL | {"name": "humilié"}, DRAINED),
    ("trouble", OWNER, MARCEL | {"weakness": "ivrogne"}, []),
    ("concede", OWNER, MARCEL, WON),
    ("add_context", OWNER, {"name": "barricade", "paid": {"Marcel": 1}}, []),
    ("add_context", GM, {"name": "brume", "value": 1}, []),
    ("edit_character", OWNER, MARCEL | {"notes": "A soif."}, []),
    ("edit_character", GM, MARCEL | {"npc": True}, []),
    ("add_item", OWNER, MARCEL | {"kind": "tool", "name": "surin", "value": 1}, []),
    ("edit_item", OWNER, MARCEL | {"item": "tabouret", "value": 2}, []),
    ("remove_item", OWNER, MARCEL | {"item": "tabouret"}, []),
    ("add_to_context", OWNER, {"context": "barricade", "paid": {"Marcel": 1}}, BOUGHT),
    ("narrate", OWNER, {"entry": EARLIER, "text": "D'un seul coup."}, [("act", BEATS_RAOUL)]),
    ("pass_hand", OWNER, {"to": "Raoul"}, [("pass_hand", {"to": "Marcel"})]),
    ("spend_xp", OWNER, MARCEL | {"item": "Bagarre"}, ENDED),
    ("keep_weaknesses", OWNER, MARCEL, SCARRED + ENDED),
    ("narrate", GM, {"text": "La nuit tombe."}, []),
    ("pass_hand", GM, {"to": "Marcel"}, []),
    ("edit_notepad", GM, {"text": "Le pont est piégé."}, []),
    ("edit_character", GM, MARCEL | {"secret_notes": "Un traître."}, []),
    ("declare_won", GM, {}, [("adjust", {"character": "Espion", "on_stage": True, "out": True})]),
    ("end_session", GM, {}, []),
    ("end_adventure", GM, {}, []),
    ("act", GM, WON[0][1], []),
    ("edit_action", GM, {"action": EARLIER, "difficulty": 3}, PENDING),
    ("validate", GM, MARCEL | {"action": EARLIER}, PENDING),
    ("refuse", GM, MARCEL | {"action": EARLIER, "lines": ["tabouret"]}, PENDING),
    ("resolve", GM, {"action": EARLIER, "difficulty": 3}, PENDING),
    ("cancel", GM, {"action": EARLIER}, PENDING),
    ("adjust", GM, ADJUSTED[0][1], []),
    ("edit_context", GM, {"context": "nuit noire", "value": 3}, []),
    ("remove_context", GM, {"context": "nuit noire"}, []),
    ("add_quick_npc", GM, {"name": "Troll", "level": 5}, []),
    ("set_rule", GM, {"rule": "open_bids", "value": True}, []),
    ("add_character", GM, {"name": "Aude"}, []),
    ("remove_character", GM, MARCEL, []),
    ("load_sheets", GM, {"sheets": {"system": "ardeur", "characters": [{"name": "Aude"}]}}, []),
    ("start_scene", GM, {"title": "Le camp"}, []),
    ("note", GM, {"entry": EARLIER, "text": "La table casse."}, WON),
    ("reveal", GM, {"entry": EARLIER}, SECRET),
    ("load_scenario", GM, {"pages": [{"title": "Le col", "sheets": {"system": "ardeur"}}]}, []),
    ("load_page", GM, {"page": EARLIER, "sheets": MISTY, "sheets_were": BARE}, PAGES),
    ("add_page", GM, {"title": "Le col"}, []),
    ("edit_page", GM, {"page": EARLIER, "text": "Il neige."}, PAGES),
    ("move_page", GM, {"page": "notepad", "parent": EARLIER}, PAGES),
    ("remove_page", GM, {"page": EARLIER}, PAGES),
    ("hand_out", GM, {"text": "Un indice."}, []),
    ("unmask", GM, {"character": "Espion"}, MASKED),
    ("add_counter", GM, COUNTED[0][1], []),
    ("edit_counter", OWNER, MARCEL | {"counter": "Rations", "by": -1}, COUNTED),
    ("edit_counter", GM, {"counter": "Rations", "by": -1, "everyone": True}, COUNTED),
    ("remove_counter", GM, MARCEL | {"counter": "Rations"}, COUNTED),
    ("throw", GM, {"count": 2}, []),
    ("add_condition", GM, HUNGRY[0][1], []),
    ("remove_condition", GM, {"character": "Sarana", "condition": "Faim"}, HUNGRY),
    ("undo", GM, {}, ADJUSTED),
    ("redo", GM, {}, [*ADJUSTED, ("undo", {})]),
]


@pytest.fixture(scope="module")
def elsewhere(server):
    """The game master of another table."""
    return server.table()


def test_the_table_of_commands_has_every_type_that_the_api_describes(openapi):
    body = openapi["paths"]["/api/v1/tables/{table}/commands"]["post"]["requestBody"]
    described = body["content"]["application/json"]["schema"]["discriminator"]["mapping"]

    # Any player may send `read_handouts`, which is about their own seat alone.
    assert {type for type, *_ in COMMANDS} | {"read_handouts"} == set(described)


@pytest.mark.parametrize(
    ("type", "who", "fields", "preparation"),
    COMMANDS,
    ids=[f"{type}-{'gm' if who == GM else 'owner'}" for type, who, *_ in COMMANDS],
)
@pytest.mark.slow
def test_a_command_is_taken_only_from_those_who_may_send_it(
    server, elsewhere, type, who, fields, preparation
):
    rolling = type in ("roll", "ask_roll", "add_condition", "remove_condition")

    def prepared_table():
        gm = server.table("ravine.yaml" if rolling else "camp.yaml")
        preparer = gm.player("Marcel") if preparation is PENDING else gm
        ids = [preparer.do(step, **its_fields)["id"] for step, its_fields in preparation]
        filled = {key: ids[-1] if value == EARLIER else value for key, value in fields.items()}
        return gm, lambda http: http.post(f"{gm.api}/commands", json={"type": type, **filled})

    gm, send = prepared_table()
    owner, other = map(gm.player, ("Sarana", "Maëlle") if rolling else ("Marcel", "Ysé"))
    before = everything(gm)

    assert refusal(send(server.client())) == UNAUTHORIZED
    for seat in [elsewhere, gm.spectator(), other, *([owner] if who == GM else [])]:
        assert refusal(send(seat.http)) == FORBIDDEN
    assert everything(gm) == before

    if who == OWNER:
        assert send(owner.http).raise_for_status().json()["kind"]
        assert everything(gm) != before
        gm, send = prepared_table()
        before = everything(gm)
    assert send(gm.http).raise_for_status().json()["kind"]
    assert everything(gm) != before


@dataclass
class Route:
    method: str
    path: str
    open_to: set[str]
    body: dict | bytes | None = None


HOST = {"host"}
GMS = {"host", "gm"}
SEATS = {"host", "gm", "player", "spectator"}
ANYONE = SEATS | {"no token", "wrong token", "another table"}
TABLE = "/api/v1/tables/{table}"
ARCHIVE = (SHEETS.parent.parent / "formats" / "1" / "2d6.archive.json").read_bytes()
ROUTES = [
    Route("GET", "/healthz", ANYONE),
    Route("GET", "/api/v1/invitations/{code}", ANYONE),
    Route("POST", "/api/v1/invitations/{code}", ANYONE, {}),
    Route("GET", "/api/v1/tables", HOST),
    Route("POST", "/api/v1/tables", HOST, {"name": "Made by the host", "system": "2d6"}),
    Route("POST", "/api/v1/archives?name=Imported+by+the+host", HOST, ARCHIVE),
    Route("GET", TABLE, SEATS),
    Route("GET", f"{TABLE}/log", SEATS),
    Route("GET", f"{TABLE}/moves", SEATS),
    Route("GET", f"{TABLE}/events", SEATS),
    Route("POST", f"{TABLE}/commands", SEATS - {"spectator"}, {"type": "roll", **FORCE}),
    Route("PATCH", TABLE, GMS, {"name": "Renamed"}),
    Route("DELETE", TABLE, GMS),
    Route("GET", f"{TABLE}/archive", GMS),
    Route("POST", f"{TABLE}/sheets", GMS, b"name,Force\nAude,3\n"),
    Route("GET", f"{TABLE}/scenario", GMS),
    Route("POST", f"{TABLE}/scenario", GMS, b"# Le col"),
    Route("GET", f"{TABLE}/handouts", SEATS),
    Route("POST", f"{TABLE}/images", GMS, picture()),
    Route("GET", f"{TABLE}/images/{{image}}", SEATS),
    Route("GET", f"{TABLE}/seats", GMS),
    Route("PUT", f"{TABLE}/seats/{{seat}}", GMS, {"characters": ["Maëlle"]}),
    Route("DELETE", f"{TABLE}/seats/{{seat}}", GMS),
    Route("POST", f"{TABLE}/invitation", GMS),
    Route("POST", f"{TABLE}/links", GMS, {}),
    Route("PUT", f"{TABLE}/relay", GMS, {"url": "https://discord.com/api/webhooks/1/token"}),
    Route("DELETE", f"{TABLE}/relay", GMS),
    Route("PUT", f"{TABLE}/bot", GMS, {}),
    Route("DELETE", f"{TABLE}/bot", GMS),
]


def test_the_table_of_routes_has_every_one_that_the_api_describes(openapi):
    described = {(verb.upper(), path) for path, verbs in openapi["paths"].items() for verb in verbs}

    assert {(route.method, route.path.partition("?")[0]) for route in ROUTES} == described


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: f"{route.method} {route.path}")
@pytest.mark.slow
def test_a_route_answers_only_those_who_may_use_it(server, elsewhere, route, request):
    if (route.method, route.path) == ("PUT", f"{TABLE}/bot"):
        bot = request.getfixturevalue("bot")
        route = replace(route, body={"token": bot.token, "channel": bot.channel.id})

    def call(http, gm):
        roster, image = gm.get("/seats"), None
        if "{image}" in route.path:
            image = gm.http.post(f"{gm.api}/images", content=picture()).json()["id"]
            gm.do("hand_out", text=f"![](image:{image})")
        path = route.path.format(
            table=gm.table, code=roster["invitation"], seat=roster["seats"][1]["id"], image=image
        )
        body = {"json" if isinstance(route.body, dict) else "content": route.body}
        with http.stream(route.method, path, **body) as response:
            if response.is_error:
                response.read()
        return response

    gm = server.table("ravine.yaml")
    callers = {
        "no token": server.client(),
        "wrong token": server.client(gm.token[:-1]),
        "another table": elsewhere.http,
        "player": gm.player("Sarana").http,
        "spectator": gm.spectator().http,
        "gm": gm.http,
    }
    name = gm.get()["name"]
    for kind, http in callers.items():
        response = call(http, gm)
        if kind in route.open_to:
            assert response.is_success, kind
        else:
            assert refusal(response) == (UNAUTHORIZED if "token" in kind else FORBIDDEN), kind
            assert name not in response.text

    server.host.delete(gm.api)  # its name may be needed again
    gm = server.table("ravine.yaml")
    gm.player("Sarana")
    assert call(server.host, gm).is_success
    server.host.delete(f"{gm.api}/bot")


@pytest.mark.parametrize("path", ["", "/log?limit=0", "/events", "/seats", "/archive"])
def test_without_a_token_a_table_looks_like_one_that_does_not_exist(server, elsewhere, path):
    real = server.client().get(elsewhere.api + path)
    invented = server.client().get(f"/api/v1/tables/0123456789ab{path}")

    assert refusal(real) == refusal(invented) == UNAUTHORIZED
    assert (real.text, real.headers["www-authenticate"]) == (invented.text, "Bearer")
