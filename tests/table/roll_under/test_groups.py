"""Rolls asked of several characters, and the consequences that are owed."""

from paravent.systems import referee
from paravent.systems.roll_under.commands import AskRoll, Roll
from paravent.table.commands import AddCharacter, Cancel, Note, Undo


def rolls(party, dice, **more):
    return party.gm.do(Roll(character="Sarana", attribute="Force", dice=dice, **more))


def owed(party):
    return [each.entry for each in party.gm.view.consequences_owed]


def test_one_command_asks_several_characters_and_their_results_form_one_group(ravine):
    cast = tuple(ravine.players)
    group = ravine.gm.do(AskRoll(characters=cast, attribute="Force", intent="Tenir la corde")).id

    results = [ravine[ask.character].do(Roll(ask=ask.id)) for ask in ravine.gm.view.pending]

    assert [(r.character, r.group, r.intent) for r in results] == [
        (name, group, "Tenir la corde") for name in cast
    ]


def test_a_group_is_asked_whole_or_not_at_all_and_is_called_off_whole(ravine):
    assert ravine.gm.is_refused(AskRoll(attribute="Force")) == "bad_value"
    wrong = AskRoll(characters=("Sarana", "Personne"), attribute="Force")
    assert ravine.gm.is_refused(wrong) == "unknown_name"
    group = ravine.gm.do(AskRoll(characters=tuple(ravine.players), attribute="Force")).id

    ravine.gm.do(Cancel(action=group))

    assert ravine.gm.view.pending == ()


def test_an_attribute_is_one_however_each_player_spelt_it_and_rolling_it_answers(ravine):
    ravine.gm.do(AddCharacter(name="Tom", attributes={"force": 2}))
    [everyone] = (move for move in referee.moves(ravine.gm.view) if move.kind == "ask_roll")
    [option] = (each for each in everyone.options if each.label.lower() == "force")
    ravine.gm.do(AskRoll(attribute="Force", characters=tuple(option.command["characters"])))

    roll = ravine.gm.do(Roll(character="Tom", attribute="force"))

    assert (roll.attribute, roll.asked) == ("Force", True)
    assert len(ravine.gm.view.pending) == len(ravine.players)


def test_partial_successes_and_criticals_are_owed_a_consequence_until_noted_or_dismissed(ravine):
    partial, worst, best = (rolls(ravine, dice).id for dice in ((1, 6), (6, 6), (1, 1)))
    rolls(ravine, (1, 2))
    rolls(ravine, (1, 6), note="La corde s'effiloche.")
    assert (owed(ravine), ravine.spectator.view.consequences_owed) == ([partial, worst, best], ())

    ravine.gm.do(Note(entry=worst, text="cheville tordue", pin=True))
    ravine.gm.do(Cancel(action=best))

    assert owed(ravine) == [partial]
    ravine.gm.do(Undo())
    assert owed(ravine) == [partial, worst]
