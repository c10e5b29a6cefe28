"""What a seat can do now. Each system lists it from the seat's view, and every door draws it."""

from collections.abc import Iterator
from typing import Any, Literal

from paravent.core.frozen import frozen
from paravent.core.i18n import _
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
    kind: Literal["roll", "bid", "ruling", "margin", "drain", "trouble"]
    character_id: str | None = None
    character: str | None = None
    intent: str = ""


def one_option(kind: str, label: str, command: dict[str, Any], *asks: str) -> Move:
    return Move(kind=kind, label=label, options=(Option(label=label, command=command, asks=asks),))


def telling_moves(view: BaseView) -> Iterator[Move]:
    """The game master's moves that are the same in both systems."""
    if not view.seat.is_gm:
        return
    if isinstance(view.undo, ResultEntry) and view.undo.visibility != "public":
        yield one_option(
            "reveal", _("Reveal to everyone"), {"type": "reveal", "entry": view.undo.id}
        )
    yield one_option("narrate", _("Narrate"), {"type": "narrate"}, "text")
    yield one_option("start_scene", _("Next scene"), {"type": "start_scene"}, "title")
    yield one_option("end_session", _("End the session"), {"type": "end_session"})
    if view.undo:
        label = _("Undo: {act}", act=headline(view.undo))
        yield one_option("undo", label, {"type": "undo", "entry": view.undo.id})
    if view.redo:
        label = _("Redo: {act}", act=headline(view.redo))
        yield one_option("redo", label, {"type": "redo", "entry": view.redo.id})
