"""Plays any game from its list of moves, with edits thrown in, and checks five properties.

1. Every option is accepted and changes something. What was not offered is refused.
2. Whatever waits, the game master has an option that ends it.
3. A forecast equals the result.
4. Undo gives the table as it was, and redo as it became.
5. No seat reads a text that no act has shown it.
"""

import re
from collections import Counter
from dataclasses import replace
from itertools import count
from random import Random

import pytest
from pydantic import TypeAdapter
from pydantic_core import to_json

from paravent.ardeur.lines import as_fields
from paravent.core.refusal import Refusal
from paravent.systems import Command, referee
from paravent.systems.ardeur.moves.bidding_moves import BidMove
from paravent.systems.ardeur.moves.offers import can_go_together
from paravent.systems.ardeur.state import Action
from paravent.table import commands as shared
from paravent.table import scenario_commands as told
from paravent.table.characters import Overwritten
from paravent.table.entries import Act
from paravent.table.journal import replay
from tests.table.party import MemoryParty, scenario
from tests.table.random_commands import RandomCommands, results_in

COMMAND = TypeAdapter(Command)
SECRET = re.compile(r"secret\d+x")
# The commands that a seat can send only as its moves offer them.
ONLY_AS_OFFERED = {
    "gm": {"resolve", "withdraw", "declare_won", "concede", "undo", "redo"},
    "player": {
        *("resolve", "cancel", "undo", "narrate", "withdraw", "concede", "roll"),
        *("spend_margin", "take_drain", "take_weakness"),
    },
}
# Without these weights, an evening would be all narration and new scenes.
LIKELIHOOD = {
    "resolve": 40,
    "rule_on_lines": 6,
    "bid": 8,
    "change_bid": 0.3,
    "spend_margin": 6,
    "answer_drain": 12,
    "declare_won": 20,
    "unmask": 5,
}
RARE = {"start_scene", "end_session", "end_adventure", "concede", "cancel", "withdraw", "narrate"}
RARE |= {"hand_out", "throw", "pay_for_context"}


class RandomPlayer:
    def __init__(self, sheets, seed):
        self.party, self.random = MemoryParty(sheets, Random(seed)), Random(seed)
        self.gm, self.numbers = self.party.gm, count()
        self.taken = Counter()
        self.offered_before = []
        self.shown = set()
        self.notes_of = {}

    def play(self, steps):
        for _step in range(steps):
            someone = self.random.choice([self.gm, self.gm, *self.party.players.values()])
            moves = referee.moves(someone.view)
            self.check_options_are_accepted(someone, moves)
            self.check_what_was_not_offered(someone, moves)
            self.check_whatever_waits_can_be_ended()
            self.check_a_phone_has_the_same_moves(someone.view, moves)
            if self.random.random() < 0.2:
                self.disturb()
            elif moves:
                self.take(someone, *self.choose(moves))
            self.check_nothing_secret_is_read()
        return self

    def some(self, things, count):
        return self.random.sample(things, min(len(things), count))

    def choose(self, moves):
        weights = [
            (0.2 if move.kind in RARE else LIKELIHOOD.get(move.kind, 1))
            * (6 if move.awaited else 1)
            for move in moves
        ]
        [move] = self.random.choices(moves, weights)
        weights = [4 if each.kind in ("against", "attack", "drain") else 1 for each in move.options]
        return move, self.random.choices(move.options, weights)[0]

    def command_of(self, option, **more):
        texts = {key: f"texte {next(self.numbers)}" for key in option.asks}
        return COMMAND.validate_json(to_json(option.command | texts | more), strict=True)

    def take(self, someone, move, option):
        more = {}
        if isinstance(move, BidMove) and option.kind in ("bare", "against"):
            if foe := self.random.choice([None, *move.opponents]):
                option = replace(option, command=option.command | {"against": foe.id})
            more = self.bid_lines(someone, move, option)
        answer = self.do(someone, self.command_of(option, **more))
        self.taken[move.kind] += 1
        forecast = getattr(move, "forecast", None)
        if forecast and forecast.outcome and option.kind == "resolve":
            scores = {side.character_id: side.score for side in answer.sides}
            assert (forecast.outcome, forecast.margin) == (answer.outcome, answer.margin)
            assert forecast.scores == scores
            self.taken["forecast"] += 1
        return answer

    def bid_lines(self, someone, move, option):
        """Some lines that the move lets go together, having checked that others cannot."""
        foe = option.command.get("against")
        offered = [ln for ln in move.lines if not move.opponents or ln.against in (None, foe)]
        by_kind = {line.kind: line for line in self.random.sample(offered, len(offered))}
        held = [line for line in offered if line.fixed]
        for line in self.some(list(by_kind.values()), 4):
            if can_go_together([*held, line], move.ardeur):
                held.append(line)
            elif all(line.field != each.field and line.id != each.id for each in held):
                with pytest.raises(Refusal):
                    self.attempt(someone, self.command_of(option, **fields_of([*held, line])))
                self.taken["illegal bid"] += 1
        return fields_of(held)

    def disturb(self):
        view, secret = self.gm.view, f"secret{next(self.numbers)}x"
        hidden = self.random.choice([c for c in view.characters if not c.shown] or [None])
        anyone = self.random.choice(view.characters or [None])
        line = {"attributes": {"Force": 3}} if view.system == "2d6" else {"traits": {"vif": 2}}
        choices = [shared.Undo()] * 3 + [shared.Redo(), shared.EditNotepad(text=secret)]
        choices += [shared.AddCharacter(name=secret, npc=True, **line)]
        choices += [shared.AddCharacter(name=secret, npc=True, alias="Un moine", **line)]
        choices += [told.AddPage(title=secret), told.AddCounter(name=secret, value=1, secret=True)]
        choices += [scenario(f"# {secret}\n\nCompteur : {secret} 0/3", view.system)]
        if hidden:
            choices += [shared.StartScene(title="Ailleurs", shown=(hidden.id,))]
            choices += [shared.EditCharacter(character=hidden.id, name=secret)] * 3
        if anyone:
            choices += [shared.EditCharacter(character=anyone.id, notes=secret)]
            choices += [shared.EditCharacter(character=anyone.id, secret_notes=secret)]
            choices += [told.HandOut(text=secret, to=(anyone.id,))]
        choices += [RandomCommands(self.random, view, results_in(self.gm.log)).command()] * 16
        command = self.random.choice(choices)
        if getattr(command, "notes", None) == secret or getattr(command, "to", None):
            self.notes_of[secret] = anyone.id
        try:
            self.do(self.gm, command)
        except Refusal:
            assert self.gm.view == view

    def do(self, someone, command):
        before = self.party.state
        answer = someone.do(command)
        if not isinstance(command, shared.Undo | shared.Redo):
            self.note_what_is_shown()
        if isinstance(answer, Act):
            self.check_undo_then_redo(before)
        return answer

    def attempt(self, someone, command):
        """The entry that it would append, leaving the table as it is."""
        table = self.party.table
        return referee.decide(table.state, someone.seat, command, table.journal.get, Random(0))[0]

    def check_options_are_accepted(self, someone, moves):
        for move in self.some(moves, 6):
            for option in self.some(move.options, 2):
                entry = self.attempt(someone, self.command_of(option))
                assert entry.changes or entry.told, (move.kind, option)
                self.offered_before.append((someone, move.about, option))

    def check_what_was_not_offered(self, someone, moves):
        offered = [option.command for move in moves for option in move.options]
        for seat, about, option in self.some(self.offered_before[-100:], 20):
            role, command = someone.seat.role, option.command
            if command in offered or command["type"] not in ONLY_AS_OFFERED[role]:
                continue
            if self.is_a_fair_variant(command, offered):
                continue
            with pytest.raises(Refusal) as refusal:
                self.attempt(someone, self.command_of(option))
            self.taken["refused"] += 1
            if seat is someone and about and not self.is_there(about):
                assert refusal.value.code == "out_of_date", option

    def is_a_fair_variant(self, command, offered):
        """The game master may give another difficulty or play off stage, and anyone roll unseen."""
        if command["type"] == "concede":
            return not any(
                c.id == command["character"] and not c.npc for c in self.gm.view.characters
            )
        loose = ("difficulty", "visibility")
        return without(command, loose) in [without(each, loose) for each in offered]

    def is_there(self, id):
        return any(record.id == id for record in self.party.state)

    def check_whatever_waits_can_be_ended(self):
        view = self.gm.view
        if not (waits := referee.waits(view)):
            return
        wait = self.random.choice(waits)
        options = [o for move in referee.moves(view) if move.about == wait.id for o in move.options]

        def ends_it(option):
            state = replay(self.party.state, self.attempt(self.gm, self.command_of(option)))
            return wait not in referee.waits(
                referee.view(state, "", self.gm.seat, lambda _id: None)
            )

        assert any(map(ends_it, reversed(options))), wait

    def check_a_phone_has_the_same_moves(self, view, moves):
        """It lists them from the part of its view that concerns its character."""
        for id in view.seat.characters if view.system == "ardeur" else ():
            on_the_phone = referee.moves(view.concerning(id))
            assert moves_of(id, on_the_phone) == moves_of(id, moves)

    def check_undo_then_redo(self, before):
        after = self.party.state
        self.gm.do(shared.Undo())
        assert as_played(self.party.state) == as_played(before)
        self.check_nothing_secret_is_read()
        self.gm.do(shared.Redo())
        assert as_played(self.party.state) == as_played(after)
        assert self.party.state.history == after.history

    def note_what_is_shown(self):
        cast = self.gm.view.characters
        self.shown |= {each.name for each in cast if each.shown and not each.alias}

    def check_nothing_secret_is_read(self):
        someone = self.random.choice(self.party.guests)
        view = someone.view
        read = SECRET.findall(to_json([view, someone.log[-30:], referee.moves(view)]).decode())
        own = {text for text, id in self.notes_of.items() if id in view.seat.characters}
        assert set(read) <= self.shown | own


def moves_of(character, moves):
    return [move for move in moves if move.character == character]


def fields_of(lines):
    return as_fields((line.kind, line.id) for line in lines) | {"description": "En garde !"}


def without(command, keys):
    return {key: value for key, value in command.items() if key not in keys}


def as_played(table):
    """Its records, less the earlier versions of texts and what an undone result leaves."""

    def plain(record):
        if not isinstance(record, Action):
            return record
        for side in record.sides:
            record = record.with_side(replace(side, thrown={}))
        return replace(record, undone_result=None, entered=False)

    return {(type(r), r.id): plain(r) for r in table if not isinstance(r, Overwritten)}
