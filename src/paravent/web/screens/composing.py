"""Laying out the table's choices for the composer. Nothing here decides what can be bid."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from paravent.ardeur import LineKind, Outcome
from paravent.ardeur.dice import SUPERNATURAL_SCORE as SUPERNATURAL_SCORE
from paravent.ardeur.lines import DICE as DICE
from paravent.ardeur.resolution import Standing, outcome_between
from paravent.ardeur.themes import THEME_GROUPS
from paravent.core.names import fold
from paravent.systems.ardeur.choices import (
    BidChoices,
    Choice,
    ardeur_to_commit,
    bid_choices,
    limits_other_bids,
)
from paravent.systems.ardeur.offered_lines import GM_ONLY_DICE
from paravent.systems.ardeur.views import ActionView, ArdeurCharacter, ArdeurView
from paravent.web.screens.view_models import facing, side_of

_FEW = 6  # as many themes, or targets, need neither groups nor a fold
_BOOK = [fold(theme) for themes in THEME_GROUPS.values() for theme in themes]
_THEMES = (LineKind.THEME, LineKind.SECONDARY_THEME)


class Tile(NamedTuple):
    """A theme in the grid, which is bid as the `main` one or, if that adds anything, `second`."""

    main: Choice
    second: Choice | None


class Grid(NamedTuple):
    """`rows` go by the book's groups, with the sheet's other themes under None."""

    rows: dict[str | None, list[Tile]]
    zeros: list[Tile]
    chosen: list[Choice]
    has_seconds: bool


class Target(NamedTuple):
    id: str
    name: str
    colour: int | None
    shown: bool


class Targets(NamedTuple):
    """`near` are offered at once and `far` on request. `foe` is the id of the one preselected."""

    near: list[Target]
    far: list[Target]
    foe: str | None


def table_for(table: ArdeurView, id: str, asked: str | None) -> ArdeurView:
    """Only what this character's chips depend on, so that play seldom draws them again.

    The ardeur is left to `available`, but for the NPCs that the game master may answer with.
    """
    characters = [each if each.on_stage else without_ardeur(each) for each in table.characters]
    own = [
        action
        for action in table.pending
        if (side := side_of(action, id))
        and (action.id == asked or not side.ready or limits_other_bids(side))
    ]
    return replace(
        table,
        characters=tuple(characters),
        pending=tuple(own),
        margins=(),
        troubles=(),
        mishaps=(),
        hand=None,
        notepad=None,
        undo=None,
        redo=None,
    )


@lru_cache(maxsize=2048)  # each player's screen asks for every PC, at each change
def without_ardeur(character: ArdeurCharacter) -> ArdeurCharacter:
    return replace(character, ardeur=None, committed=None)


def action_to_bid_in(table: ArdeurView, id: str, asked: str | None) -> ActionView | None:
    """The one asked for, or else the first that awaits this character. None is a new action."""
    sides = [(action, side) for action in table.pending if (side := side_of(action, id))]
    named = [action for action, _side in sides if action.id == asked]
    return next(iter(named + [action for action, side in sides if not side.ready]), None)


def available(me: ArdeurCharacter, action: ActionView | None) -> int:
    return ardeur_to_commit(me, side_of(action, me.id) if action else None)


def choices(table: ArdeurView, id: str, asked: str | None) -> BidChoices:
    action = action_to_bid_in(table, id, asked)
    return bid_choices(table, id, action.id if action else None)


def grid(choices: BidChoices) -> Grid:
    chosen = [line for line in choices.chosen if line.kind in _THEMES]
    held = {line.id for line in chosen}
    themes = [t for t in choices.of(LineKind.THEME) if not t.whole_group or t.id in held]
    seconds = {
        line.id: line
        for line in choices.of(LineKind.SECONDARY_THEME)
        if line in chosen or (line.value and len(themes) > 1)
    }
    grouped = len(themes) > _FEW
    rows: dict[str | None, list[Tile]] = defaultdict(list)
    zeros: list[Tile] = []
    for theme in sorted(themes, key=_place_in_book) if grouped else themes:
        row = rows[theme.group if grouped else None] if theme.value else zeros
        row.append(Tile(theme, seconds.get(theme.id)))
    return Grid(dict(rows), zeros, chosen, has_seconds=bool(seconds))


def _place_in_book(theme: Choice) -> int:
    name = fold(theme.name)
    return _BOOK.index(name) if name in _BOOK else len(_BOOK)


def chips(choices: BidChoices) -> dict[str, list[Choice]]:
    """The lines worth a chip, by kind, with the dice together under `dice` and `gm_dice`."""
    groups: dict[str, list[Choice]] = defaultdict(list)
    for line in choices.lines:
        spent = line.kind is LineKind.DISPLEASURE and line.unavailable == "no_die_left"
        if line in choices.chosen or not (spent or line.unavailable in ("never", "no_trait")):
            dice = "gm_dice" if line.kind in GM_ONLY_DICE else "dice"
            groups[dice if line.kind in DICE else line.kind].append(line)
    return groups


def targets(table: ArdeurView, me: ArdeurCharacter) -> Targets:
    """Those of the other side who are in the scene come first. A hidden NPC is never preselected,
    since facing it would reveal it.
    """
    others = [each for each in table.characters if each.id != me.id and not each.out]
    near = [c for c in others if c.npc != me.npc and (c.on_stage if c.npc else not c.absent)]
    foe = next((each.id for each in near if each.npc and each.shown), None)
    if not foe and len(others) <= _FEW:
        near = others
    offered = {c.id: Target(c.id, c.name, c.colour, c.shown) for c in others}
    return Targets([offered.pop(each.id) for each in near], list(offered.values()), foe)


def answer(table: ArdeurView, id: str) -> list[tuple[Choice, bool]]:
    """The lines that an NPC on stage can answer with, each with whether it bid that last."""
    npc = next(each for each in table.characters if each.id == id)
    if not npc.on_stage or npc.ardeur is None:
        return []
    choices = bid_choices(table, id, opponent_ids=())
    usual = (LineKind.THEME, LineKind.TRAIT, LineKind.TOOL)
    return [
        (line, line in choices.last)
        for line in choices.lines
        if not line.unavailable and (line in choices.last or line.kind in usual)
    ]


def number_to_meet(choices: BidChoices) -> int | None:
    """The lowest score that succeeds, if this seat knows it and no die can move it."""
    me, action = choices.character, choices.action
    foe = action and facing(action, me.id)
    if not (foe and foe.ready and foe.bid):
        return action.target if action else None
    # An exploit falls if this side suffers that weakness (A9).
    if any(line.kind in (*DICE, LineKind.EXPLOIT) for line in foe.bid.lines):
        return None
    score = foe.bid.score
    tie = outcome_between(Standing(score, me.npc, False), Standing(score, foe.npc, False))
    return score if tie is Outcome.SUCCESS else score + 1


def last_bid(choices: BidChoices) -> dict[str, bool]:
    """An NPC's latest bid, by the names that static/fields.js gives to its chips."""
    return {
        f"{line.field}{'[]' * line.listed} {'on' if line.sends is True else line.sends}": True
        for line in choices.last
    }
