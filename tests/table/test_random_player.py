"""The random player's evenings, and one of each system kept as text for a reviewer to read.

After a change of the rules or of their words: `python -m tests.table.test_random_player`.
"""

from collections import Counter
from pathlib import Path

import pytest

from paravent.systems import referee
from paravent.table.entry_words import one_line
from tests.table.party import ABBAYE, CAMP, RAVINE
from tests.table.random_player import RandomPlayer

IN_ARDEUR = {"bid", "change_bid", "resolve", "rule_on_lines", "spend_margin", "answer_drain"}
PLAYTHROUGHS = {"ardeur": CAMP, "2d6": RAVINE}


@pytest.mark.parametrize(
    ("sheets", "seeds", "kinds"),
    [
        (CAMP, 3, IN_ARDEUR | {"forecast", "illegal bid"}),
        (ABBAYE, 2, IN_ARDEUR - {"answer_drain"}),
        (RAVINE, 2, {"roll", "ask_roll", "asked_roll", "consequence", "conditions", "counters"}),
    ],
    ids=["ardeur", "real size", "2d6"],
)
@pytest.mark.slow
def test_the_five_properties_hold_whatever_is_played(sheets, seeds, kinds):
    taken = sum((RandomPlayer(sheets, seed).play(150).taken for seed in range(seeds)), Counter())

    assert kinds | {"refused"} <= taken.keys()


def playthrough(sheets):
    player, lines = RandomPlayer(sheets, seed=1), []
    seats = {"GM": player.gm, **player.party.players}
    for _step in range(80):
        awaited = [name for name, someone in seats.items() if referee.own_waits(someone.view)]
        name = player.random.choice(["GM", *seats, *awaited * 4])
        if not (moves := referee.moves(seats[name].view)):
            continue
        move, option = player.choose(moves)
        answer = player.take(seats[name], move, option)
        lines.append(f"{name} | {move.label} | {option.label}")
        if answer.kind != "step":
            public = answer.visibility == "public"
            lines.append(f"    {'all read' if public else 'unseen'}: {one_line(answer)}")
        for seat, someone in seats.items():
            awaited = (each.label for each in referee.moves(someone.view) if each.awaited)
            lines += (f"    {seat} is awaited: {label}" for label in awaited)
    return "\n".join(lines) + "\n"


def recorded(system):
    return Path(__file__).with_name("playthroughs") / f"{system}.txt"


@pytest.mark.parametrize("system", PLAYTHROUGHS)
def test_a_recorded_playthrough_still_goes_the_same_way(system):
    assert playthrough(PLAYTHROUGHS[system]) == recorded(system).read_text(encoding="utf-8")


if __name__ == "__main__":
    for system, sheets in PLAYTHROUGHS.items():
        recorded(system).write_text(playthrough(sheets), encoding="utf-8", newline="\n")
