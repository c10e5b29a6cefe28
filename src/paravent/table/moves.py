"""What a seat can do now. Each system lists it from the seat's view, and every door draws it."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from paravent.core.frozen import frozen
from paravent.core.i18n import _, signed
from paravent.core.limits import COUNTER
from paravent.core.names import fold
from paravent.table.character_view import CharacterView
from paravent.table.characters import Count
from paravent.table.entries import ResultEntry
from paravent.table.entry_words import headline
from paravent.table.views import BaseView


@frozen
class Option:
    """`command` is ready to send, once a text is added under each key of `asks`.

    `kind` tells apart the options of one move, and `detail` says what would come of this one.
    """

    label: str
    command: dict[str, Any]
    asks: tuple[str, ...] = ()
    kind: str = ""
    detail: str = ""


@frozen
class Move:
    """`awaited` says that the table waits for this seat to take one of the `options`.

    `character` is the id of the one who would act, and `about` that of the step that waits.
    """

    kind: str
    label: str
    options: tuple[Option, ...]
    awaited: bool = False
    character: str | None = None
    about: str | None = None

    def of(self, *kinds: str) -> list[Option]:
        return [option for option in self.options if option.kind in kinds]


@frozen
class Wait:
    """Something that the table waits for, which every seat may know. `id` is the step's.

    `character` is the one whose player has to act, and None if the game master has to.
    """

    id: str
    kind: Literal["roll", "bid", "ruling", "margin", "drain", "trouble", "hand"]
    character_id: str | None = None
    character: str | None = None
    intent: str = ""


def one_option(kind: str, label: str, command: dict[str, Any], *asks: str) -> Move:
    return Move(kind=kind, label=label, options=(Option(label=label, command=command, asks=asks),))


def counter_moves(view: BaseView, characters: Iterable[CharacterView]) -> Iterator[Move]:
    """A move for the table's counters, one for each PC's, and one that takes from everyone."""
    party = [
        each for each in characters if view.seat.plays(each.id) and not (each.npc or each.away)
    ]
    if view.seat.is_gm:
        yield Move(kind="counters", label=_("Counters"), options=steps(view.counter_items))
        held = {fold(name): name for each in party for name, n in each.counters.items() if n}
        everyone = {"type": "edit_counter", "everyone": True, "by": -1}
        options = (
            Option(label=f"{n} −1", command=everyone | {"counter": n}) for n in held.values()
        )
        yield Move(kind="take_from_all", label=_("Take from everyone"), options=tuple(options))
    for each in party:
        label = _("Counters of {character}", character=each.name)
        yield Move(
            kind="counters", label=label, character=each.id, options=steps(each.counter_items)
        )


def steps(counts: Iterable[Count]) -> tuple[Option, ...]:
    return tuple(
        Option(
            label=f"{count.name} {signed(by)}",
            command={"type": "edit_counter", "counter": count.id, "by": by},
        )
        for count in counts
        for by in (-1, 1)
        if 0 <= count.value + by <= (count.maximum or COUNTER.highest)
    )


def telling_moves(view: BaseView, characters: Iterable[CharacterView]) -> Iterator[Move]:
    """The game master's moves that are the same in both systems."""
    if not view.seat.is_gm:
        return
    if isinstance(view.undo, ResultEntry) and view.undo.visibility != "public":
        yield one_option(
            "reveal", _("Reveal to everyone"), {"type": "reveal", "entry": view.undo.id}
        )
    yield one_option("narrate", _("Narrate"), {"type": "narrate"}, "text")
    yield one_option("hand_out", _("Hand out to everyone"), {"type": "hand_out"}, "text")
    yield one_option("throw", _("Throw a die"), {"type": "throw", "count": 1})
    masked = (each for each in characters if each.alias and each.shown)
    options = (Option(label=c.name, command={"type": "unmask", "character": c.id}) for c in masked)
    yield Move(kind="unmask", label=_("Unmask"), options=tuple(options))
    yield one_option("start_scene", _("Next scene"), {"type": "start_scene"}, "title")
    yield one_option("end_session", _("End the session"), {"type": "end_session"})
    if view.undo:
        label = _("Undo: {act}", act=headline(view.undo))
        yield one_option("undo", label, {"type": "undo", "entry": view.undo.id})
    if view.redo:
        label = _("Redo: {act}", act=headline(view.redo))
        yield one_option("redo", label, {"type": "redo", "entry": view.redo.id})
