"""What the templates need worked out from a seat's view. Nothing here decides a result."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from fractions import Fraction
from typing import TypeVar
from zlib import crc32

from paravent.core.i18n import _
from paravent.core.limits import ATTRIBUTE
from paravent.roll_under import Mode
from paravent.roll_under.chances import odds_in
from paravent.service.log_pages import LogPage
from paravent.service.seats import Roster
from paravent.systems import referee
from paravent.systems.ardeur.views import ActionView, ArdeurView
from paravent.systems.referee import View
from paravent.systems.roll_under.views import RollUnderCharacter, RollUnderView
from paravent.table.character_view import CharacterView
from paravent.table.characters import COLOURS
from paravent.table.entries import LogEntry
from paravent.table.moves import Wait
from paravent.table.narration import BREAK
from paravent.table.story.sessions import ENDINGS, is_play
from paravent.table.views import SeatView

C = TypeVar("C", bound=CharacterView)

_BEFORE_INITIAL = re.compile(r"""^["“«( '’]*((les?|la|l|une?|the)[ '’]+(?=\S))?""", re.IGNORECASE)


def tied(text: str) -> str:
    """A number stays on the line of the word that it belongs to."""
    return re.sub(r" (?=\d)", "\N{NO-BREAK SPACE}", text)


def initial(name: str, two: bool = False) -> str:
    """“La crue” gives C. NPCs are many and get `two`: “Gros Benoît” is GB, and “Garde 2” G2."""
    bare = _BEFORE_INITIAL.sub("", name) or name
    later = [word[0] for word in bare.split()[1:] if word[0].isupper() or word[0].isdigit()]
    return bare[0].upper() + ((later[-1] if later else bare[1:2].lower()) if two else "")


def character(characters: Sequence[C], id: str | None) -> C | None:
    return next((each for each in characters if each.id == id), None)


def own_character(characters: Sequence[C], seat: SeatView, id: str | None) -> C | None:
    """The one that a player asked for, if it is theirs, or else their first."""
    own = seat.characters
    return character(characters, id if id in own else next(iter(own), None))


def is_between_sessions(log: LogPage) -> bool:
    """Nothing was played since the session was ended, or for hours."""
    last = _last_play(log)
    return last is not None and (last.kind in ENDINGS or datetime.now(UTC) - last.at > BREAK)


def has_just_rewarded(log: LogPage) -> bool:
    played = (each for each in reversed(log.entries) if is_play(each) or each.kind == "adventure")
    return next((each.kind == "adventure" for each in played if not each.undone), False)


def _last_play(log: LogPage) -> LogEntry | None:
    standing = (each for each in reversed(log.entries) if not each.undone)
    return next((each for each in standing if is_play(each) or each.kind in ENDINGS), None)


def party(table: View) -> list[CharacterView]:
    """The PCs who are here tonight."""
    return [each for each in table.characters if not (each.npc or each.away)]


def hue(name: str) -> int:
    """An NPC's colour. It comes from the name that this seat reads, so it gives no mask away."""
    return digest(name) % COLOURS


def digest(text: str) -> int:
    """For the id of an element that is about this text."""
    return crc32(text.encode(errors="replace"))


def awaited(table: View) -> dict[str, str]:
    """The names of those that the table waits for, by id."""
    waits = referee.waits(table)
    return {w.character_id: w.character for w in waits if w.character_id and w.character}


def presence(roster: Roster) -> dict[str, str]:
    """For each character that has a player: "online", "offline", or else "discord"."""
    return {id: seat.presence for seat in roster.seats for id in seat.characters}


def attribute_names(table: RollUnderView) -> list[str]:
    return list({name: None for each in table.characters for name in each.attributes})


def scores_now(character: RollUnderCharacter) -> dict[str, int]:
    """Its attributes under its conditions."""
    return character.attributes | {name: each.score for name, each in character.affected.items()}


def percent(chance: Fraction) -> str:
    """Rounded, but never down to nothing: 0 means impossible."""
    return _("{n}%", n="<1" if 0 < chance * 100 < 1 else round(chance * 100))


def percentages() -> dict[str, dict[int, list[str]]]:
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
    staged = [each for each in table.characters if getattr(each, "on_stage", False) and each.npc]
    return [*party(table), *staged]


def waits_alike(table: View) -> list[list[Wait]]:
    """Waits of one kind and one intent make one sentence."""
    alike: dict[tuple[str, str], list[Wait]] = {}
    for wait in referee.waits(table):
        alike.setdefault((wait.kind, wait.intent), []).append(wait)
    return list(alike.values())
