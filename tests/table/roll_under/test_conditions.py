"""Rule D11."""

import pytest

from paravent.systems import referee
from paravent.systems.roll_under.commands import AddCondition, AskRoll, RemoveCondition, Roll


def rolled(party, attribute="Force", **how):
    roll = party["Sarana"].do(Roll(character="Sarana", attribute=attribute, **how))
    return roll.score, roll.mode, roll.conditions


def give(party, name, **effect):
    party.gm.do(AddCondition(character="Sarana", name=name, **effect))


@pytest.mark.parametrize(("modifiers", "score"), [((-1,), 3), ((-2, 1), 3), ((-5,), 1), ((5,), 6)])
def test_changes_add_up_and_a_score_stays_from_1_to_6(ravine, modifiers, score):
    for n, modifier in enumerate(modifiers):
        give(ravine, f"état {n}", modifier=modifier)

    assert rolled(ravine)[0] == score
    assert ravine.gm.sheet("Sarana").attributes["Force"] == 4


def test_a_condition_bears_on_its_attribute_alone_until_it_is_removed(ravine):
    give(ravine, "Entorse", modifier=-1, attribute="force")
    assert rolled(ravine) == (3, "normal", ("Entorse",))
    assert rolled(ravine, "Esprit") == (2, "normal", ())

    ravine.gm.do(RemoveCondition(character="Sarana", condition="entorse"))
    assert rolled(ravine) == (4, "normal", ())


def test_its_disadvantage_and_a_rolls_advantage_cancel_out(ravine):
    give(ravine, "Soif", disadvantage=True)

    assert rolled(ravine)[1] == "disadvantage"
    assert rolled(ravine, advantage=True)[1] == "normal"


def test_a_roll_that_was_asked_before_shows_and_applies_it(ravine):
    ravine.gm.do(AskRoll(character="Sarana", attribute="Force"))
    give(ravine, "Faim", modifier=-1)

    ask = ravine["Sarana"].action
    assert (ask.score, ask.conditions) == (3, ("Faim",))
    assert ravine["Sarana"].do(Roll(ask=ask.id)).score == 3


def test_each_day_of_hunger_takes_one_more(ravine):
    for _day in range(2):
        id = ravine.gm.sheet("Sarana").id
        moves = (
            m for m in referee.moves(ravine.gm.view) if (m.kind, m.character) == ("conditions", id)
        )
        ravine.gm.do(AddCondition(**next(moves).options[0].command))

    assert rolled(ravine) == (2, "normal", ("Hunger",))
