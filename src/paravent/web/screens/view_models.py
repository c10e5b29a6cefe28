"""What the templates need worked out from a seat's view. Nothing here decides a result."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from functools import cache
from typing import TypeVar

from paravent.core.i18n import Language, _, current_language
from paravent.core.limits import ATTRIBUTE
from paravent.roll_under import Mode
from paravent.roll_under.chances import odds_in
from paravent.service.log_pages import LogPage
from paravent.service.seats import Roster
from paravent.systems import referee
from paravent.systems.ardeur.views import ActionView, ArdeurView
from paravent.systems.referee import View
from paravent.systems.roll_under.views import RollUnderView
from paravent.table.character_view import CharacterView
from paravent.table.moves import Wait
from paravent.table.views import SeatView

C = TypeVar("C", bound=CharacterView)

_BEFORE_INITIAL = re.compile(r"""^["“«( '’]*((les?|la|l|une?|the)[ '’]+(?=\S))?""", re.IGNORECASE)


def tied(text: str) -> str:
    """A number stays on the line of the word that it belongs to."""
    return re.sub(r" (?=\d)", "\N{NO-BREAK SPACE}", text)


def initial(name: str) -> str:
    """“La crue” and “L'abbé” give C and A."""
    return _BEFORE_INITIAL.sub("", name)[:1].upper() or name[:1]


def character(characters: Sequence[C], id: str | None) -> C | None:
    return next((each for each in characters if each.id == id), None)


def own_character(characters: Sequence[C], seat: SeatView, id: str | None) -> C | None:
    """The one that a player asked for, if it is theirs, or else their first."""
    own = seat.characters
    return character(characters, id if id in own else next(iter(own), None))


def has_slept(log: LogPage) -> bool:
    return bool(log.entries) and datetime.now(UTC) - log.entries[-1].at > timedelta(days=1)


def awaited(table: View) -> dict[str, str]:
    """The names of those that the table waits for, by id."""
    waits = referee.waits(table)
    return {w.character_id: w.character for w in waits if w.character_id and w.character}


def presence(roster: Roster) -> dict[str, bool]:
    """For each character that has a player, whether that player is connected."""
    return {id: seat.connected for seat in roster.seats for id in seat.characters}


def attribute_names(table: RollUnderView) -> list[str]:
    return list({name: None for each in table.characters for name in each.attributes})


def percent(chance: Fraction) -> str:
    """Rounded, but never down to nothing: 0 means impossible."""
    return _("{n}%", n="<1" if 0 < chance * 100 < 1 else round(chance * 100))


def percentages() -> dict[str, dict[int, list[str]]]:
    return _percentages(current_language())


@cache
def _percentages(_language: Language) -> dict[str, dict[int, list[str]]]:
    """The chances of the five outcomes, from the worst to the best, by mode and by score."""
    scores = range(ATTRIBUTE.lowest, ATTRIBUTE.highest + 1)
    return {
        mode: {s: list(map(percent, odds_in(mode, s).values())) for s in scores} for mode in Mode
    }


def actions_of(table: ArdeurView, id: str) -> list[ActionView]:
    """Those that this character leads, then those in which it is opposed."""
    involved = [action for action in table.pending if action.side_of(id)]
    return sorted(involved, key=lambda action: action.actor.character_id != id)


def players(table: View) -> dict[str, str]:
    return {each.id: each.name for each in table.characters if not each.npc}


def table_rules(table: ArdeurView) -> dict[str, int | bool]:
    return asdict(table.rules)


def payers(table: ArdeurView) -> list[tuple[str, str]]:
    return [(each.id, each.name) for each in table.characters if each.shown]


def last_entries(log: LogPage, count: int) -> LogPage:
    """A shorter page, whose `older` leads to the entries that it leaves out."""
    if len(log.entries) <= count:
        return log
    return LogPage(entries=log.entries[-count:], older=log.entries[-count].id)


def stage(table: View) -> list[CharacterView]:
    """The PCs, then the NPCs on stage. A 2d6 table has no stage for its NPCs to be on."""
    if not isinstance(table, ArdeurView):
        return [each for each in table.characters if not each.npc]
    present = [each for each in table.characters if each.on_stage or not each.npc]
    return sorted(present, key=lambda each: each.npc)


def waits_alike(table: View) -> list[list[Wait]]:
    """Waits of one kind and one intent make one sentence."""
    alike: dict[tuple[str, str], list[Wait]] = {}
    for wait in referee.waits(table):
        alike.setdefault((wait.kind, wait.intent), []).append(wait)
    return list(alike.values())
