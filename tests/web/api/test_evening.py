"""One whole evening of Ardeur over HTTP, from five tokens with five streams open."""

import json

from tests.web.api.reading import message, names, refusal, sheet

PLAYERS = ("Chevalier", "Marcel", "Raoul", "Ysé")
NOT_ALLOWED = (409, "not_allowed")


class Evening:
    """After every act, each stream must come to show just what its seat gets by asking."""

    def __init__(self, gm, follow):
        self.seats = {"GM": gm} | {name: gm.player(name) for name in PLAYERS}
        self.streams = {name: follow(seat) for name, seat in self.seats.items()}

    def do(self, who, type, /, **fields):
        answer = self.seats[who].do(type, **fields)
        for name, seat in self.seats.items():
            view = seat.get()
            self.streams[name].until(lambda event, view=view: event["table"] == view)
        return answer

    def bid(self, character, theme, **lines):
        who = character if character in PLAYERS else "GM"
        return self.do(who, "bid", character=character, theme=theme, spoken=True, **lines)["id"]

    def attempt(self, character, type, **fields):
        return self.seats[character].send(type, character=character, **fields)

    def view(self, who):
        return self.streams[who].events[-1]["table"]

    def log(self, who):
        return self.streams[who].events[-1]["log"]["entries"]

    def action(self, who):
        [action] = self.view(who)["pending"]
        return action

    def purse(self, character, seen_by=None):
        seen = sheet(self.view(seen_by or character), character)
        return seen["ardeur"], seen["committed"]

    def ardeur(self, *characters):
        return [sheet(self.view("GM"), name)["ardeur"] for name in characters]

    def a_player_was_told(self, words):
        heard = [self.streams[name].events for name in PLAYERS]
        return words in json.dumps(heard, ensure_ascii=False)


def scores(result):
    return result["actor"]["score"], result["opponent"]["score"]


def test_an_evening_from_five_tokens_gives_every_stated_result_on_five_streams(camp, follow):
    table = Evening(camp, follow)

    table.do("GM", "start_scene", title="Le camp", absent=["Raoul"])
    yse_finds_her_way(table)
    assert not table.a_player_was_told("Espion")
    the_spy_slips_past(table)
    the_knight_gets_even(table)

    table.do("GM", "start_scene", title="L'auberge")
    assert table.ardeur("Raoul") == [7]
    a_brawl_sets_the_inn_on_fire(table)
    marcel_has_had_enough(table)

    table.do("GM", "start_scene", title="L'aube")
    assert sheet(table.view("Marcel"), "Marcel")["out"] is False
    assert table.ardeur(*PLAYERS, "Espion") == [3, 3, 6, 0, 2]
    for name, seat in table.seats.items():
        assert table.log(name) == seat.get("/log?limit=20")["entries"]


def yse_finds_her_way(table):
    action = table.do("GM", "open_action", character="Ysé", difficulty=5, hidden=True)["id"]
    awaited = table.action("Ysé")["actor"]
    assert (awaited["name"], awaited["ready"]) == ("Ysé", False)
    assert (table.action("Ysé")["target"], table.action("GM")["target"]) == (None, 5)

    assert table.bid("Ysé", "Forêt", tools=["arc d'if"]) == action
    assert table.purse("Ysé") == (1, 1)
    second = table.attempt("Ysé", "bid", theme="Chasse", traits=["pied léger"], spoken=True)
    assert refusal(second) == (409, "not_enough_ardeur")

    table.do("GM", "refuse", action=action, character="Ysé", lines=["arc d'if"])
    side = table.action("Ysé")["actor"]
    assert (side["ready"], side["bid"]["returned"]["reason"]) == (False, "refused")
    assert table.purse("Ysé") == (1, 0)

    table.bid("Ysé", "Forêt", contexts=["nuit noire"])
    result = table.do("GM", "resolve", action=action)
    assert (result["actor"]["score"], result["outcome"], result["margin"]) == (5, "success", 0)
    assert table.ardeur("Ysé") == [0]
    assert {table.log(name)[-1]["target"] for name in PLAYERS} == {5}


def the_spy_slips_past(table):
    lines = {"tools": ["chausses feutrées"], "traits": ["pas vu pas pris"]}
    action = table.bid("Espion", "Discrétion", against="Chevalier", **lines)
    spy = table.action("Chevalier")["actor"]
    assert (spy["name"], spy["ready"], spy["bid"]) == ("Espion", True, None)

    table.bid("Chevalier", "Guerre", traits=["œil de lynx"])
    assert not table.a_player_was_told("Discrétion")
    result = table.do("GM", "resolve", action=action)
    assert (result["winner"], scores(result)) == ("actor", (5, 4))
    assert table.ardeur("Chevalier", "Espion") == [5, 4]
    for name in PLAYERS:
        seen = table.log(name)[-1]["actor"]
        assert names(seen["lines"]) == ["Discrétion", "pas vu pas pris", "chausses feutrées"]
        assert (seen["ardeur"], table.purse("Espion", seen_by=name)) == (None, (None, None))

    table.do("GM", "spend_margin", choice="drain")
    table.do("Chevalier", "take_weakness", name="humilié")
    knight = sheet(table.view("Chevalier"), "Chevalier")
    assert (knight["ardeur"], knight["weaknesses"]["humilié"]) == (5, -1)


def the_knight_gets_even(table):
    def exploiting(weakness):
        answer = table.attempt("Chevalier", "bid", against="Espion", exploit=weakness)
        return refusal(answer), message(answer).replace(f"“{weakness}”", "it")

    assert exploiting("cupide") == exploiting("cupid") == exploiting("bavard")
    assert exploiting("cupide")[0] == (422, "unknown_name")
    assert not table.a_player_was_told("cupide")

    table.do("GM", "edit_item", character="Espion", item="cupide", known=True)
    action = table.bid("Chevalier", "Guerre", tools=["épée"], exploit="cupide", against="Espion")
    table.bid("Espion", "Discrétion")
    result = table.do("GM", "resolve", action=action)
    assert (result["winner"], scores(result)) == ("actor", (5, 2))
    assert table.ardeur("Chevalier", "Espion") == [3, 5]

    table.do("Chevalier", "spend_margin", choice="drain")
    assert table.ardeur("Espion") == [2]


def a_brawl_sets_the_inn_on_fire(table):
    lines = {"traits": ["fort comme un bœuf"], "tools": ["tabouret"]}
    action = table.bid("Marcel", "Bagarre", against="Raoul", **lines)
    marcel = table.action("Raoul")["actor"]
    assert (marcel["ready"], marcel["bid"]) == (True, None)
    assert table.purse("Marcel", seen_by="Raoul") == (6, 0)

    table.bid("Raoul", "Bagarre", traits=["poings d'acier"])
    assert refusal(table.attempt("Marcel", "withdraw")) == NOT_ALLOWED
    knife = table.attempt("Marcel", "add_item", kind="tool", name="surin", value=3)
    assert refusal(knife) == NOT_ALLOWED

    result = table.do("GM", "resolve", action=action)
    table.do("GM", "spend_margin", choice="context", name="auberge en feu")
    assert (result["outcome"], scores(result)) == ("tie", (5, 5))
    assert table.ardeur("Marcel", "Raoul") == [4, 6]
    on_fire = table.view("Raoul")
    assert on_fire["contexts"]["auberge en feu"] == 5

    table.do("GM", "undo")
    table.do("GM", "undo")
    assert "auberge en feu" not in table.view("Raoul")["contexts"]
    assert table.ardeur("Marcel", "Raoul") == [6, 7]
    [duel] = [entry for entry in table.log("Ysé") if entry["id"] == action]
    assert duel["undone"]
    assert names(duel["actor"]["lines"]) == ["Bagarre", "fort comme un bœuf", "tabouret"]
    assert names(duel["opponent"]["lines"]) == ["Bagarre", "poings d'acier"]

    table.do("GM", "redo")
    table.do("GM", "redo")
    assert table.view("Raoul") == on_fire


def marcel_has_had_enough(table):
    action = table.bid("Raoul", "Bagarre", exploit="ivrogne", against="Marcel")
    table.bid("Marcel", "Bagarre", suffer="ivrogne")
    result = table.do("GM", "resolve", action=action)
    assert names(result["actor"]["dropped"]) == ["ivrogne"]
    assert (result["winner"], scores(result)) == ("actor", (3, 0))
    assert table.ardeur("Raoul", "Marcel") == [6, 6]

    lines = {"traits": ["fort comme un bœuf"], "tools": ["tabouret"]}
    table.bid("Marcel", "Bagarre", contexts=["auberge en feu"], **lines)
    assert table.purse("Marcel") == (6, 3)

    table.do("Raoul", "spend_margin", choice="drain")
    table.do("Marcel", "take_drain")
    assert (table.ardeur("Marcel"), table.action("Marcel")["actor"]["ready"]) == ([3], True)

    table.do("GM", "adjust", character="Marcel", by=-1)
    side = table.action("Marcel")["actor"]
    assert (table.ardeur("Marcel"), side["ready"]) == ([2], False)
    assert (side["bid"]["returned"]["reason"], side["bid"]["cost"]) == ("too_costly", 3)

    table.do("Marcel", "withdraw", character="Marcel")
    table.do("Marcel", "concede", character="Marcel")
    assert (table.ardeur("Marcel"), sheet(table.view("Ysé"), "Marcel")["out"]) == ([3], True)
    assert refusal(table.attempt("Marcel", "bid", theme="Bagarre")) == NOT_ALLOWED
