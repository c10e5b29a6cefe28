"""2d6 at a table: rules D8 and D9, and the rolls that the game master asks for."""

from paravent.systems.ardeur.commands import Concede
from paravent.systems.roll_under.commands import AskRoll, Roll
from paravent.systems.roll_under.words import dice_words
from paravent.table.commands import (
    AddItem,
    Cancel,
    Note,
    Redo,
    RemoveItem,
    Reveal,
    StartScene,
    Undo,
)


def force(**how):
    return Roll(character="Sarana", attribute="Force", **how)


def test_real_dice_are_marked_as_entered(ravine):
    entered = ravine["Sarana"].do(force(dice=(6, 6, 2), advantage=True))
    thrown = ravine["Sarana"].do(force())

    assert (entered.kept, entered.outcome, entered.entered) == ((2, 6), "partial_success", True)
    assert (len(thrown.dice), thrown.entered) == (2, False)


def test_real_dice_are_exactly_as_many_as_the_roll_calls_for(ravine):
    for wrong in (
        force(dice=(1, 2, 3)),
        force(dice=(1, 2), disadvantage=True),
        force(dice=(1, 2, 3), advantage=True, disadvantage=True),
    ):
        assert ravine["Sarana"].is_refused(wrong) == "wrong_dice"


def test_the_gm_notes_a_consequence_on_the_roll_itself(ravine):
    roll = ravine["Sarana"].do(force(dice=(5, 1)))
    note = Note(entry=roll.id, text="La corde s'effiloche.")

    assert ravine["Sarana"].is_refused(note) == "not_allowed"
    ravine.gm.do(note)

    told = ravine.spectator.log[-1]
    assert (told.id, told.note) == (roll.id, "La corde s'effiloche.")
    ravine.gm.do(Undo())
    assert ravine.spectator.log[-1] == roll


def test_a_pinned_consequence_has_no_effect_and_stays_until_it_heals(ravine):
    roll = ravine["Sarana"].do(force(dice=(6, 6)))

    ravine.gm.do(Note(entry=roll.id, text="cheville tordue", pin=True))
    ravine.gm.do(StartScene(title="Le fond du ravin"))

    assert ravine.spectator.sheet("Sarana").consequences == ("cheville tordue",)
    assert ravine["Sarana"].do(force(dice=(4, 4))).outcome == "full_success"
    ravine.gm.do(RemoveItem(character="Sarana", item="cheville tordue"))
    assert ravine.spectator.sheet("Sarana").consequences == ()


def test_pinning_a_consequence_keeps_the_note_that_the_roll_already_has(stored_ravine):
    roll = stored_ravine.gm.do(
        Roll(character="Sarana", attribute="Force", note="Elle retombe mal.")
    )

    stored_ravine.gm.do(Note(entry=roll.id, text="cheville tordue", pin=True))

    assert (
        stored_ravine.service.play.entry(stored_ravine.gm.seat, roll.id).note == "Elle retombe mal."
    )


def test_undo_and_redo_after_a_reveal_bring_back_no_note_that_was_replaced_in_secret(ravine):
    roll = ravine.gm.do(force(visibility="secret"))
    for text in ("brouillon", "version finale"):
        ravine.gm.do(Note(entry=roll.id, text=text))
    ravine.gm.do(Reveal(entry=roll.id))

    for command in (Undo(), Undo(), Redo()):
        ravine.gm.do(command)
        assert not ravine.spectator.can_read("brouillon")


def test_the_consequence_of_a_hidden_roll_cannot_be_pinned_for_all_to_see(ravine):
    roll = ravine.gm.do(force(visibility="secret"))

    assert ravine.gm.is_refused(Note(entry=roll.id, text="maudite", pin=True)) == "not_allowed"


def test_an_asked_roll_is_answered_once_by_its_player_on_the_terms_asked(ravine):
    ask = AskRoll(character="Sarana", attribute="Force", disadvantage=True, reason="Le vent")
    answer = Roll(ask=ravine.gm.do(ask).id, dice=(1, 5, 6))
    assert (ravine["Sarana"].action.score, ravine["Sarana"].action.mode) == (4, "disadvantage")
    assert ravine["Maëlle"].is_refused(answer) == "not_allowed"

    roll = ravine["Sarana"].do(answer)

    assert (roll.outcome, roll.asked, roll.reason, roll.by) == (
        "failure",
        True,
        "Le vent",
        "player",
    )
    assert ravine["Sarana"].is_refused(answer) == "out_of_date"


def test_rolling_the_asked_attribute_answers_the_request_and_keeps_it_private(ravine):
    ravine.gm.do(AskRoll(character="Sarana", attribute="Force", visibility="private"))
    assert ravine["Maëlle"].view.pending == ()

    roll = ravine["Sarana"].do(force())

    assert (roll.asked, roll.visibility, ravine.gm.view.pending) == (True, "private", ())


def test_a_request_ends_when_it_is_cancelled_or_its_attribute_goes(ravine):
    asked = ravine.gm.do(AskRoll(character="Sarana", attribute="Force"))
    ravine.gm.do(AskRoll(character="Maëlle", attribute="Esprit"))

    ravine.gm.do(Cancel(action=asked.id))
    ravine.gm.do(RemoveItem(character="Maëlle", item="Esprit"))

    assert ravine.gm.view.pending == ()


def test_secret_rolls_bare_scores_and_notes_are_the_gms(ravine):
    for roll in (force(visibility="secret"), Roll(score=6), force(note="Bravo !")):
        assert ravine["Sarana"].is_refused(roll) == "not_allowed"
        assert ravine.gm.do(roll).by == "gm"


def test_each_system_refuses_what_belongs_to_the_other(ravine, camp):
    sword = AddItem(character="Sarana", kind="tool", name="épée", value=2)

    assert ravine.gm.is_refused(Concede(character="Sarana")) == "wrong_system"
    assert ravine.gm.is_refused(sword) == "wrong_system"
    assert camp.gm.is_refused(Roll(score=3)) == "wrong_system"


def test_a_roll_of_three_dice_says_which_was_dropped(ravine):
    lucky = ravine.gm.do(Roll(score=3, advantage=True, dice=(4, 2, 5)))
    unlucky = ravine.gm.do(Roll(score=3, disadvantage=True, dice=(4, 2, 5)))

    assert dice_words(lucky) == "Dice: 4, 2, 5 (with advantage, a 5 dropped)"
    assert dice_words(unlucky) == "Dice: 4, 2, 5 (with disadvantage, a 2 dropped)"
