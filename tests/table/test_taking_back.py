"""Where undo meets secrets: what was shown by mistake leaves, and nothing else comes out."""

import pytest

from paravent.systems.ardeur.commands import AddContext, PassHand
from paravent.systems.roll_under.commands import Roll
from paravent.table import commands as shared
from paravent.table.commands import Redo, Undo

DUKE = shared.AddCharacter(name="Le Duc (assassin)", npc=True, attributes={"Force": 3})
RENAMED = shared.EditCharacter(character=DUKE.name, name="Un inconnu")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (shared.Narrate(text="Le traître, c'est lui."), "traître"),
        (AddContext(name="poison dans le vin", value=2), "poison"),
        (shared.StartScene(title="La trahison"), "trahison"),
        (shared.EditCharacter(character="Espion", shown=True), "Espion"),
    ],
)
def test_what_was_shown_by_mistake_leaves_the_players_screens(camp, command, words):
    before = camp.spectator.view, camp.spectator.log
    camp.gm.do(command)
    assert camp.spectator.can_read(words)

    camp.gm.do(Undo())
    assert (camp.spectator.view, camp.spectator.log) == before
    camp.gm.do(Redo())
    assert camp.spectator.can_read(words)


def test_an_undone_weakness_is_unknown_again(camp):
    camp.gm.do(shared.EditCharacter(character="Espion", shown=True))
    camp.gm.do(shared.EditItem(character="Espion", item="cupide", known=True))
    camp.gm.do(Undo())

    assert not camp.spectator.can_read("cupide")


def test_an_undone_reveal_is_secret_again(ravine):
    roll = ravine.gm.do(Roll(score=3, visibility="secret", intent="Embuscade"))
    ravine.gm.do(shared.Reveal(entry=roll.id))
    ravine.gm.do(Undo())

    assert not ravine.spectator.can_read("Embuscade")
    assert not ravine.gm.view.undo.undone


def test_undoing_past_a_rename_never_gives_the_first_name(ravine):
    for command in (DUKE, RENAMED, Roll(character="Un inconnu", attribute="Force")):
        ravine.gm.do(command)

    for recall in (Undo(), Undo(), Undo(), Redo(), Redo(), Redo()):
        ravine.gm.do(recall)
        assert not ravine.spectator.can_read("assassin")
    assert ravine.spectator.can_read("Un inconnu")


def test_a_roll_made_before_a_rename_is_revealed_under_the_new_name(ravine):
    ravine.gm.do(DUKE)
    roll = ravine.gm.do(Roll(character=DUKE.name, attribute="Force", visibility="secret"))
    ravine.gm.do(RENAMED)
    ravine.gm.do(shared.Reveal(entry=roll.id))

    assert ravine.spectator.can_read("Un inconnu") and not ravine.spectator.can_read("assassin")


def test_a_pcs_notes_are_for_its_player_and_the_gm(camp):
    camp["Marcel"].bids("Marcel: Bagarre")  # notes need no lock
    camp["Marcel"].do(shared.EditCharacter(character="Marcel", notes="A volé le calice."))

    readers = (camp.gm, camp["Marcel"], camp["Raoul"], camp.spectator)
    assert [each.can_read("calice") for each in readers] == [True, True, False, False]


@pytest.mark.parametrize(
    "command", [shared.StartScene(title="Ailleurs"), shared.RemoveCharacter(character="Marcel")]
)
def test_an_undone_scene_or_removal_brings_back_the_hand_and_its_round(camp, command):
    camp.gm.do(PassHand(to="Marcel"))
    hand = camp.gm.view.hand
    camp.gm.do(command)
    camp.gm.do(Undo())

    assert camp.gm.view.hand == hand
