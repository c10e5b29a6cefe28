"""Picking people out of a seat's view: the party, those on stage, those who are awaited."""

from collections.abc import Sequence
from typing import TypeVar

from paravent.service.seats import Roster
from paravent.systems import referee
from paravent.systems.referee import View
from paravent.table.character_view import CharacterView
from paravent.table.moves import Wait
from paravent.table.views import SeatView

C = TypeVar("C", bound=CharacterView)


def character(characters: Sequence[C], id: str | None) -> C | None:
    return next((each for each in characters if each.id == id), None)


def own_character(characters: Sequence[C], seat: SeatView, id: str | None) -> C | None:
    """The one that a player asked for, if it is theirs, or else their first."""
    own = seat.characters
    return character(characters, id if id in own else next(iter(own), None))


def party(table: View) -> list[CharacterView]:
    """The PCs who are here tonight."""
    return [each for each in table.characters if not (each.npc or each.away)]


def stage(table: View) -> list[CharacterView]:
    """The PCs, then the NPCs on stage. A 2d6 table has no stage for its NPCs to be on."""
    staged = [each for each in table.characters if getattr(each, "on_stage", False) and each.npc]
    return [*party(table), *staged]


def payers(table: View) -> list[tuple[str, str]]:
    return [(each.id, each.name) for each in table.characters if each.shown]


def presence(roster: Roster) -> dict[str, str]:
    """For each character that has a player: "online", "offline", or else "discord"."""
    return {id: seat.presence for seat in roster.seats for id in seat.characters}


def awaited(table: View) -> dict[str, str]:
    """The names of those that the table waits for or who have the hand, by id."""
    calls = referee.calls(table)
    return {w.character_id: w.character for w in calls if w.character_id and w.character}


def waits_alike(table: View) -> list[list[Wait]]:
    """Waits of one kind and one intent make one sentence."""
    alike: dict[tuple[str, str], list[Wait]] = {}
    for wait in referee.waits(table):
        alike.setdefault((wait.kind, wait.intent), []).append(wait)
    return list(alike.values())
