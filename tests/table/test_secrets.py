"""Two tables that differ only by a secret look the same from every seat not entitled to it."""

import re
from dataclasses import replace
from functools import partial
from random import Random

import pytest
from pydantic_core import to_json

from paravent.core.refusal import Refusal
from paravent.systems.ardeur.commands import (
    ActNow,
    AddContext,
    AddQuickNpc,
    BidLines,
    CauseTrouble,
    EditAction,
    OpenAction,
)
from paravent.systems.roll_under.commands import AskRoll, Roll
from paravent.table.commands import (
    AddCharacter,
    AddItem,
    Adjust,
    Cancel,
    EditCharacter,
    EditItem,
    EditNotepad,
    Note,
    Redo,
    RemoveCharacter,
    StartScene,
    Undo,
    Unmask,
)
from paravent.table.scenario_commands import (
    AddCounter,
    EditCounter,
    EditPage,
    HandOut,
    ReadHandouts,
    Throw,
)
from tests.table.party import CAMP, RAVINE, MemoryParty, Party, pages, scenario
from tests.table.random_commands import RandomCommands, results_in

GUESSES = ["Fantôme", "Fantom", "Espion", "cupide", "peureux", "peur", "Discrétion"]


def a_hidden_npc(party, one):
    if one:
        party.gm.do(AddQuickNpc(name="Fantôme", level=5))
        party.gm.do(AddItem(character="Fantôme", kind="weakness", name="peureux", value=2))
        party.gm.do(CauseTrouble(character="Fantôme", weakness="peureux"))
        party.gm.do(RemoveCharacter(character="Fantôme"))
        party.gm.do(Undo())


def a_hidden_npc_on_stage(party, one):
    party.gm.do(EditCharacter(character="Espion", shown=True))
    party.gm.do(AddQuickNpc(name="Fantôme", level=5))
    party.gm.do(StartScene(title="L'étang", cast=("Espion", "Fantôme") if one else ("Espion",)))
    party.gm.do(Adjust(character="Espion", out=True, reason="Il dort." if one else ""))
    if one:
        party.gm.do(Adjust(character="Fantôme", out=True, full_ardeur=3))
        party.gm.do(Adjust(character="Fantôme", out=False))


def a_context_bought_by_a_hidden_npc(party, one):
    party.gm.do(AddQuickNpc(name="Fantôme", level=5))
    party.gm.do(AddContext(name="piège", **{"paid": {"Fantôme": 2}} if one else {"value": 2}))


def the_gms_notes(party, one):
    if one:
        party.gm.do(EditNotepad(text="Le Fantôme est son frère."))
        for character in party.gm.view.characters:
            party.gm.do(EditCharacter(character=character.id, secret_notes="Ment."))


def sealed_dice(party, one):
    party.gm.do(AddItem(character="Marcel", kind="patron", name="Saint Vincent", value=99))
    action = party["Marcel"].bids("Marcel: Bagarre", against="Raoul", patron=one, supernatural=one)
    party.gm.do(EditAction(action=action, aura=1 if one else -1))


def an_npcs_sheet(party, one):
    party.gm.do(EditCharacter(character="Espion", shown=True))
    party.gm.do(Adjust(character="Espion", by=100 if one else 200))
    if one:
        party.gm.do(AddItem(character="Espion", kind="weakness", name="peureux", value=2))
        party.gm.do(EditCharacter(character="Espion", notes="Sert la reine."))


def a_sealed_bid(party, one):
    party.gm.do(Adjust(character="Marcel", by=100))  # a bid sent back for its cost tells of it
    bid = "Marcel: Bagarre + tabouret + soupe au lait" if one else "Marcel:  + suffer ivrogne"
    party["Marcel"].bids(bid, against="Raoul", description=str(one))


def a_hidden_difficulty(party, one):
    number = {"difficulty": 2} if one else {"opposition": 40}
    party.gm.do(OpenAction(character="Ysé", hidden=True, **number))


def secret_actions(party, one):
    if one:
        unseen = {"character": "Marcel", "bid": BidLines(theme="Bagarre"), "secret": True}
        party.gm.do(ActNow(**unseen, against="Espion"))
        party.gm.do(Cancel(action=party.gm.do(OpenAction(**unseen, against="Raoul")).id))
        party.gm.do(OpenAction(**unseen, against="Ysé", opponent_bid=BidLines()))


def secret_rolls(party, one):
    party.gm.do(AskRoll(character="Sarana", attribute="Force"))
    if one:
        party.gm.do(AddCharacter(name="Fantôme", npc=True, attributes={"Esprit": 6}))
        for character, attribute in (("Fantôme", "Esprit"), ("Sarana", "Force")) * 11:
            roll = party.gm.do(Roll(character=character, attribute=attribute, visibility="secret"))
        party.gm.do(Note(entry=roll.id, text="Elle est suivie."))
        for recall in (Undo(), Undo(), Redo()):
            party.gm.do(recall)


def private_rolls(party, one):
    if one:
        party["Sarana"].do(Roll(character="Sarana", attribute="Force", visibility="private"))
        ask = AskRoll(character="Sarana", attribute="Esprit", visibility="private")
        party.gm.do(Cancel(action=party.gm.do(ask).id))


def a_scenario(party, one):
    if one:
        party.gm.do(scenario("le-sel-des-morts.md"))
        party.gm.do(EditPage(page=pages(party)["La digue"].id, text="Fantôme"))
    page = pages(party)["La digue"].id if one else None
    party.gm.do(StartScene(title="Dehors", page=page, cast=("Perrette",) * one))


def a_true_name(party, one):
    name, trait = ("Fantôme", "peureux") if one else ("Le duc", "cruel")
    party.gm.do(AddCharacter(name=name, npc=True, alias="Un moine", traits={trait: 3}, ardeur=99))
    party.gm.do(EditCharacter(character=name, portrait=("a" if one else "b") * 24))
    party.duel(f"{name}:  + {trait}", "Marcel: Bagarre")
    party.gm.do(Unmask(character=name))
    party.gm.do(Undo())
    party.gm.do(EditCharacter(character=name, name="Sans nom"))
    party.gm.do(EditItem(character="Sans nom", item=trait, name="vif"))


def handouts_for_one(party, one):
    if one:
        party.gm.do(HandOut(text="Le Fantôme ment. ![](image:carte)", to=("Marcel",)))
        party["Marcel"].do(ReadHandouts())
        party.gm.do(HandOut(text="Par erreur."))
        party.gm.do(Undo())


def secret_counters_and_throws(party, one):
    if one:
        for owner in (None, "Sarana"):
            party.gm.do(AddCounter(name="peur", value=2, character=owner, secret=True))
        party.gm.do(EditCounter(counter="peur", everyone=True, by=-3))
        party.gm.do(Throw(count=1, dice=(2,), secret=True))


class Twin:
    """One of the two tables. Its random ids are numbered as they come into sight."""

    def __init__(self, party, plant, one, entitled, seed):
        self.party, self.random, self.ids = party, Random(seed), {}
        plant(self.party, one)
        self.untouched = {each.id for each in self.party.spectator.view.pending}
        self.outsiders = [c for c in self.party.guests if c is not self.party.players.get(entitled)]

    def plain(self, seen):
        text = re.sub(r'"at":"[^"]+"', "", to_json(seen).decode())
        return re.sub(r'"[0-9a-f]{12}"', lambda id: self.number(id[0]), text)

    def number(self, id):
        return f"#{self.ids.setdefault(id, len(self.ids))}"

    def screens(self):
        return self.plain(self.party.screens(self.outsiders))

    def logs(self):
        return self.plain([someone.log for someone in self.outsiders])

    def step(self):
        """What an outsider is answered. The game master plays on, leaving the secret alone."""
        party = self.party
        results = results_in(party.spectator.log[-5:])
        if self.random.random() < 0.6:
            someone = self.random.choice(self.outsiders)
            command = RandomCommands(self.random, someone.view, results, GUESSES).command()
        else:
            someone, view = party.gm, party.spectator.view
            others = tuple(each for each in view.pending if each.id not in self.untouched)
            generator = RandomCommands(self.random, replace(view, pending=others), results)
            command = generator.command(reshaping=False)
            if command.type == "withdraw" or (command.type == "bid" and not command.action):
                return None  # naming no action, it could fall on the secret one
        try:
            answer = someone.do(command)
        except Refusal as refusal:
            answer = refusal.code, refusal.message(), repr(refusal.parameters.get("suggestions"))
        return None if someone is party.gm else self.plain(answer)


SECRETS = [
    (CAMP, a_hidden_npc, None),
    (CAMP, a_hidden_npc_on_stage, None),
    (CAMP, a_context_bought_by_a_hidden_npc, None),
    (CAMP, the_gms_notes, None),
    (RAVINE, the_gms_notes, None),
    (CAMP, sealed_dice, "Marcel"),
    (CAMP, an_npcs_sheet, None),
    (CAMP, a_sealed_bid, "Marcel"),
    (CAMP, a_hidden_difficulty, None),
    (CAMP, secret_actions, None),
    (RAVINE, secret_rolls, None),
    (RAVINE, private_rolls, "Sarana"),
    (CAMP, a_scenario, None),
    (CAMP, a_true_name, None),
    (CAMP, handouts_for_one, "Marcel"),
    (RAVINE, secret_counters_and_throws, None),
]


def play_twins(new_party, plant, entitled, seed, steps):
    one, other = (Twin(new_party(), plant, flag, entitled, seed) for flag in (True, False))
    assert one.plain(one.party.gm.log) != other.plain(other.party.gm.log) or (
        one.plain(one.party.gm.view) != other.plain(other.party.gm.view)
    ), "the game master, at least, must see a difference"
    one.ids, other.ids = {}, {}
    for step in range(steps):
        if step % 3 == 0:
            assert one.screens() == other.screens()
        assert one.step() == other.step()
    assert one.logs() == other.logs()


each_secret = pytest.mark.parametrize(
    ("sheets", "plant", "entitled"), SECRETS, ids=[plant.__name__ for _, plant, _ in SECRETS]
)


@each_secret
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_a_secret_changes_nothing_for_the_seats_not_entitled_to_it(sheets, plant, entitled, seed):
    play_twins(lambda: MemoryParty(sheets, Random(seed)), plant, entitled, seed, steps=120)


@each_secret
def test_a_stored_secret_changes_nothing_on_their_screens(service, sheets, plant, entitled):
    seed = service.database.engine.name
    play_twins(partial(Party, service, sheets), plant, entitled, seed, steps=12)
