"""A table with everyone seated, so that a test can read like an evening."""

import secrets
from dataclasses import asdict, replace
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image
from pydantic_core import to_json

from paravent.core.refusal import Refusal
from paravent.documents import read_sheet_file
from paravent.documents.scenario_reading import read_scenario
from paravent.systems.ardeur.commands import ActNow, Bid, BidLines
from paravent.systems.memory import MemoryTable
from paravent.table.pages import in_order, page_view
from paravent.table.scenario_commands import LoadScenario
from paravent.table.seat import Seat

SHEETS = Path(__file__).parent.parent / "cases" / "sheets"
SCENARIOS = SHEETS.with_name("scenarios")
CAMP = read_sheet_file(SHEETS / "camp.yaml").sheets
ABBAYE = read_sheet_file(SHEETS / "abbaye.yaml").sheets
RAVINE = read_sheet_file(SHEETS / "ravine.yaml").sheets


class BaseParty:
    """`party.gm`, `party.spectator`, and `party["Marcel"]` for the player of each PC.

    A subclass keeps the table: it has `join`, `state` and `screens`, and its `play` has the
    service's `do`, `view` and `whole_log`.
    """

    def __init__(self, play, gm, sheets):
        self.play, self.id = play, gm.table
        self.gm = Participant(self, gm)
        self.players = {c.name: self.join(c.name) for c in sheets.characters if not c.npc}
        self.spectator = self.join(None)

    def __getitem__(self, character):
        return self.players[character]

    @property
    def guests(self):
        return [*self.players.values(), self.spectator]

    def ardeur(self, *names):
        balances = {character.name: character.ardeur for character in self.gm.view.characters}
        return balances[names[0]] if len(names) == 1 else tuple(balances[name] for name in names)

    def lines(self, text, **more):
        """The character and the lines of "Marcel: Bagarre + tabouret + nuit noire", spoken."""
        name, _, terms = text.partition(": ")
        theme, *bonuses = terms.split(" + ")
        view = self.gm.view
        sheet = next(character for character in view.characters if character.name == name)
        kinds = {"traits": sheet.traits, "tools": sheet.tools, "contexts": view.contexts}
        lines = {kind: tuple(b for b in bonuses if b in known) for kind, known in kinds.items()}
        for bonus in bonuses:
            if bonus.startswith("suffer "):
                lines["suffer"] = bonus.removeprefix("suffer ")
            elif not any(bonus in known for known in kinds.values()):
                lines["secondary_theme" if bonus in sheet.themes else "exploit"] = bonus
        return name, {"theme": theme or None, "spoken": True, **lines, **more}

    def act(self, text, **facing):
        name, lines = self.lines(text)
        return self.gm.do(ActNow(character=name, bid=BidLines(**lines), **facing))

    def plays(self, bid, reply=None, **more):
        """An action from bids written as in the terminal, spoken."""
        opponent = BidLines(written=reply, spoken=True) if reply else None
        return self.gm.do(
            ActNow(bid=BidLines(written=bid, spoken=True), opponent_bid=opponent, **more)
        )

    def duel(self, text, reply, **more):
        name, lines = self.lines(reply)
        return self.act(text, against=name, opponent_bid=BidLines(**lines), **more)


class Party(BaseParty):
    """At a table in the service's database."""

    def __init__(self, service, sheets, name=None):
        self.service = service
        gm = service.tables.create(name or secrets.token_hex(6), sheets)
        self.invitation = service.seats.roster(gm).invitation
        super().__init__(service.play, gm, sheets)

    def join(self, character):
        link = self.service.seats.join(self.invitation, "here", character)
        return Participant(self, self.service.seats.opened_by(link.token).seat)

    @property
    def state(self):
        with self.service.play._cache.reading(self.id) as table:
            return table.state

    def screens(self, participants):
        seats = [each.seat.id for each in participants]
        screen_data = self.service.screens.screen_data(self.id, seats)
        # The digests of its tokens are random, and are never drawn.
        return [replace(screen_data[seat], links={}) for seat in seats]


class MemoryParty(BaseParty):
    """At a table that is stored nowhere: the game's own cases need no database."""

    def __init__(self, sheets, dice=None):
        self.table = MemoryTable(sheets, dice=dice)
        play = SimpleNamespace(do=self.table.do, view=self.table.view, whole_log=self.table.log)
        super().__init__(play, self.table.gm, sheets)

    def join(self, character):
        played = frozenset([self.gm.sheet(character).id] if character else [])
        role = "player" if character else "spectator"
        seat = Seat(table=self.id, id=secrets.token_hex(6), role=role, characters=played)
        return Participant(self, seat)

    @property
    def state(self):
        return self.table.state

    def screens(self, participants):
        return [(each.view, each.log[-3:]) for each in participants]


class Participant:
    """Someone in a seat: the game master, a player or a spectator."""

    def __init__(self, party, seat):
        self.party, self.seat = party, seat
        self._play = party.play

    def do(self, command, *key, **options):
        return self._play.do(self.seat, command, *key, **options)

    def bids(self, text, **more):
        """Gives the id of the action."""
        name, lines = self.party.lines(text, **more)
        return self.do(Bid(character=name, **lines)).id

    def writes(self, bid, **more):
        """Bids as in the terminal, spoken. Gives the id of the action."""
        return self.do(Bid(written=bid, spoken=True, **more)).id

    def is_refused(self, command):
        """Gives the refusal's code, having checked that nothing changed."""
        before = self.party.gm.view, self.party.gm.log
        with pytest.raises(Refusal) as refusal:
            self.do(command)
        assert (self.party.gm.view, self.party.gm.log) == before
        return refusal.value.code

    def cannot_bid(self, text, **more):
        name, lines = self.party.lines(text, **more)
        return self.is_refused(Bid(character=name, **lines))

    @property
    def view(self):
        return self._play.view(self.seat)

    @property
    def log(self):
        return self._play.whole_log(self.seat)

    @property
    def action(self):
        """The only pending one."""
        [action] = self.view.pending
        return action

    def sheet(self, name):
        return next((sheet for sheet in self.view.characters if sheet.name == name), None)

    def can_read(self, words):
        return words in to_json([self.view, self.log]).decode()


def names(lines):
    return [line.name for line in lines]


def movements(entry):
    return [(moved.character, moved.amount, moved.cause) for moved in entry.movements]


def refusal_of(function, *arguments, **keywords):
    with pytest.raises(Refusal) as refusal:
        function(*arguments, **keywords)
    return refusal.value


def whole_table(service, table_id):
    """All that the game master can see, but for what an import gives afresh."""
    gm = service.seats.gm(table_id)
    view = service.play.view(gm)
    return asdict(view) | {"id": None, "name": None}, service.play.whole_log(gm)


def scenario(text, system="ardeur"):
    """The command that loads this adventure, or the one of that name in tests/cases/scenarios."""
    content = (SCENARIOS / text).read_bytes() if text.endswith(".md") else text.encode()
    return LoadScenario(pages=read_scenario(content, system=system).scenario.pages)


def pages(party):
    """By title, in order."""
    views = (page_view(party.state, page, depth) for page, depth in in_order(party.state))
    return {each.title: each for each in views}


def picture(size=(60, 40), colour="teal", format="PNG", **options):
    file = BytesIO()
    Image.new("RGB", size, colour).save(file, format, **options)
    return file.getvalue()
