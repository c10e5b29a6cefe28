"""What every door asks of a seat's view and log. Being read from those, it holds no secret."""

from collections.abc import Iterator, Sequence
from typing import Literal

from paravent.core.frozen import frozen
from paravent.systems.ardeur.choices import margin_choices
from paravent.systems.ardeur.entries import ActionEntry
from paravent.systems.ardeur.views import ArdeurView
from paravent.systems.referee import View
from paravent.systems.roll_under.entries import RollEntry
from paravent.table.entries import NarrationEntry
from paravent.table.journal import LogEntry


@frozen
class Wait:
    """Something that the table waits for. `id` is that of the pending step.

    `character` is the one whose player has to act, and None if the game master has to.
    """

    id: str
    kind: Literal["roll", "bid", "ruling", "margin", "drain", "trouble"]
    character_id: str | None = None
    character: str | None = None
    intent: str = ""


def waits(view: View) -> list[Wait]:
    """Oldest first within each kind."""
    if isinstance(view, ArdeurView):
        return list(_ardeur_waits(view))
    return [
        Wait(
            id=ask.id,
            kind="roll",
            character_id=ask.character_id,
            character=ask.character,
            intent=ask.intent,
        )
        for ask in view.pending
    ]


def own_waits(view: View) -> list[Wait]:
    """Those that wait for this very seat."""
    own = (None,) if view.seat.role == "gm" else view.seat.characters
    return [wait for wait in waits(view) if wait.character_id in own]


def _ardeur_waits(view: ArdeurView) -> Iterator[Wait]:
    players = {each.id: each.name for each in view.characters if not each.npc}

    def wait(id: str, kind: Literal["bid", "margin", "drain"], who: str, intent: str = "") -> Wait:
        name = players.get(who)
        return Wait(
            id=id, kind=kind, character_id=who if name else None, character=name, intent=intent
        )

    for action in view.pending:
        awaited = [side for side in action.sides if not side.ready]
        # Where bids are open, the opponent answers only once the first one is in.
        for side in awaited if action.sealed else awaited[:1]:
            yield wait(action.id, "bid", "" if action.secret else side.character_id, action.intent)
        if not awaited:
            yield Wait(id=action.id, kind="ruling", intent=action.intent)
    for margin in view.margins:
        if margin.drained:
            yield wait(margin.action, "drain", margin.drained.id)
        elif margin_choices(view, margin):
            yield wait(margin.action, "margin", margin.winner.id if margin.winner else "")
    for offer in view.troubles:
        yield Wait(id=offer.id, kind="trouble")


def latest_result(
    entries: Sequence[LogEntry], character_id: str | None = None
) -> RollEntry | ActionEntry | None:
    """The scene's latest roll or action that stands, for one character or for anyone."""
    for entry in reversed(entries):
        if entry.undone:
            continue
        if entry.kind == "scene":
            break
        if isinstance(entry, RollEntry) and character_id in (None, entry.character_id):
            return entry
        sides = entry.sides if isinstance(entry, ActionEntry) else ()
        if entry.kind == "action" and character_id in (None, *(s.character_id for s in sides)):
            return entry
    return None


def latest_narration(entries: Sequence[LogEntry]) -> NarrationEntry | None:
    """The scene's last words, the game master's or a winner's."""
    for entry in reversed(entries):
        if entry.undone:
            continue
        if entry.kind == "scene":
            break
        if isinstance(entry, NarrationEntry):
            return entry
    return None
