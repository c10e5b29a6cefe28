"""A seeded state machine: any seat gives any command, and the accounts must always hold."""

from collections import Counter
from functools import reduce
from random import Random

import pytest

from paravent.core.refusal import Refusal
from paravent.service.state_cache import StateCache
from paravent.table.commands import Redo, Undo
from paravent.table.journal import replay
from paravent.table.state import Table
from tests.table.party import ABBAYE, CAMP, RAVINE, MemoryParty, Party, whole_table
from tests.table.random_commands import RandomCommands, results_in

pytestmark = pytest.mark.slow


class RandomEvening:
    def __init__(self, party, seed, undo_every=1):
        self.party, self.random, self.undo_every = party, Random(seed), undo_every

        self.gm = self.party.gm
        self.accounts, self.results, self.accepted = Counter(), [], Counter()
        for entry in self.gm.log:
            self.note(entry)

    def play(self, steps):
        view = self.gm.view
        for step in range(steps):
            someone = (
                self.gm if self.random.random() < 0.7 else self.random.choice(self.party.guests)
            )
            command = RandomCommands(self.random, someone.view, self.results, ["Espion"]).command()
            try:
                answer = someone.do(command)
            except Refusal:
                assert self.gm.view == view
                continue
            if someone is not self.gm and answer.kind != "step":  # only the GM sees every movement
                answer = self.gm.log[-1]
            self.note(answer)
            self.accepted[command.type] += 1
            view = self.gm.view
            self.check_accounts(view)
            if view.undo and step % self.undo_every == 0:
                view = self.undo_then_redo()
        self.check_log()

    def note(self, answer):
        if answer.kind != "step":
            self.results += results_in([answer])
            for moved in answer.movements:
                self.accounts[moved.character_id] += moved.amount

    def check_accounts(self, view):
        if view.system == "ardeur":
            assert all(0 <= each.committed <= each.ardeur for each in view.characters)
            assert self.accounts == Counter({each.id: each.ardeur for each in view.characters})
            for each in view.characters:
                self.check_sheet(each, view)

    def check_sheet(self, sheet, view):
        assert sheet.xp >= 0 and all(item.xp >= 0 for item in sheet.items)
        bids = [
            s.bid for a in view.pending for s in a.sides if s.ready and s.character_id == sheet.id
        ]
        dice = Counter(line.kind for bid in bids for line in bid.lines)
        assert dice["patron"] <= sheet.patron_calls <= sum(sheet.patron.values())
        assert dice["displeasure"] <= sheet.displeasure

    def undo_then_redo(self):
        for recall in (Undo(), Redo()):
            self.note(self.gm.do(recall))
            self.check_accounts(view := self.gm.view)
        return view

    def check_log(self):
        """The log alone accounts for every balance; to the players, for every PC's."""
        told = Counter()
        for entry in self.gm.log:
            for moved in entry.movements:
                told[moved.character_id] += moved.amount
        assert told == self.accounts
        public = {entry.id for entry in self.gm.log if entry.visibility == "public"}
        assert {entry.id for entry in self.party.spectator.log} == public


def check_replay(party):
    """From the first entry, from the snapshot, and as the service kept it at hand."""
    with StateCache(party.service.database).reading(party.id) as cold:
        entries = (each.entry for each in cold.journal.following(0))
        replayed = reduce(replay, entries, Table(system=cold.stored.system))
        assert replayed == cold.state
    assert replayed == party.state


def check_archive(party):
    service = party.service
    archive = b"".join(service.tables.export(party.gm.seat))
    copy = service.tables.import_(archive, f"copy of {party.id}")
    assert whole_table(service, copy.table) == whole_table(service, party.id)


@pytest.mark.parametrize(
    ("sheets", "steps", "kinds"),
    [(CAMP, 300, 20), (ABBAYE, 300, 22), (RAVINE, 150, 10)],
    ids=["ardeur", "real size", "2d6"],
)
def test_whatever_the_seats_do_the_accounts_hold(sheets, steps, kinds):
    evenings = [RandomEvening(MemoryParty(sheets, Random(seed)), seed) for seed in range(2)]

    for evening in evenings:
        evening.play(steps)

    assert min(len(evening.accepted) for evening in evenings) >= kinds


@pytest.mark.parametrize(
    ("sheets", "steps", "kinds"), [(CAMP, 300, 20), (RAVINE, 100, 10)], ids=["ardeur", "2d6"]
)
def test_a_random_evening_is_stored_replayed_and_archived_whole(service, sheets, steps, kinds):
    party = Party(service, sheets)
    # Each database gets another evening, for the same price.
    evening = RandomEvening(party, seed=service.database.engine.name, undo_every=5)

    evening.play(steps)

    assert len(evening.accepted) >= kinds
    check_replay(party)
    check_archive(party)
