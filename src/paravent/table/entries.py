"""What the log tells, whatever the system.

An entry keeps names and values as they were, so that a later edit never changes a past result.
"""

from datetime import UTC, datetime
from typing import Literal

from paravent.core.frozen import frozen
from paravent.table.characters import ItemKind

Visibility = Literal["public", "private", "secret"]

Cause = Literal[
    "start",
    "bonus",
    "exploited",
    "suffered",
    "drain",
    "trouble",
    "concession",
    "absence",
    "context",
    "adjustment",
    "refill",
    "departure",
    "undo",
    "redo",
]


@frozen
class Movement:
    """One change of one balance of ardeur. `capped` marks a gain that stopped at the limit."""

    character: str
    character_id: str
    amount: int
    cause: Cause
    item: str = ""
    capped: bool = False


@frozen
class BaseEntry:
    """What every entry has. `by` says who gave the command, whoever it was for."""

    id: str = ""
    at: datetime = datetime.fromtimestamp(0, UTC)
    by: Literal["gm", "player"] = "gm"
    visibility: Visibility = "public"
    undone: bool = False
    note: str = ""
    movements: tuple[Movement, ...] = ()


@frozen
class ItemView:
    """A line of a sheet. `known` is about an NPC's weakness; a consequence is worth 0.

    `xp` is the experience saved towards its next value.
    """

    id: str
    kind: ItemKind
    name: str
    value: int
    known: bool
    xp: int = 0


SheetChange = Literal[
    "kept",
    "joined",
    "left",
    "renamed",
    "notes",
    "became_npc",
    "became_pc",
    "shown",
    "hidden",
    "line",
    "secret_notes",
    "edited",
]


@frozen
class SheetEdit:
    """`before` and `after` go with the change `line`, and `former_name` with `renamed`.

    With `kept`, a file gave `before`, but the line stays as experience had raised it, `after`.
    """

    character: str
    character_id: str
    change: SheetChange
    former_name: str | None = None
    before: ItemView | None = None
    after: ItemView | None = None


@frozen
class ContextView:
    """`free_for` holds the ids of those who paid for the context and have not yet used it.

    Characters may still pay into one that is `open`.
    """

    id: str
    name: str
    value: int
    free_for: tuple[str, ...] = ()
    open: bool = False


@frozen
class ContextEdit:
    before: ContextView | None
    after: ContextView | None


@frozen
class SheetEntry(BaseEntry):
    """Sheets were edited or imported. Only an import brings `contexts`."""

    kind: Literal["sheet"] = "sheet"
    edits: tuple[SheetEdit, ...]
    contexts: tuple[ContextEdit, ...] = ()


@frozen
class SceneEntry(BaseEntry):
    """`cast` names the NPCs that start the scene on stage."""

    kind: Literal["scene"] = "scene"
    title: str
    absent: tuple[str, ...] = ()
    cleared_contexts: tuple[str, ...] = ()
    cast: tuple[str, ...] = ()


@frozen
class NarrationEntry(BaseEntry):
    """The game master narrates or, with `character`, a winner tells how the entry `about` went."""

    kind: Literal["narration"] = "narration"
    story: str
    character: str | None = None
    character_id: str | None = None
    about: str | None = None


@frozen
class SessionEntry(BaseEntry):
    """The session has ended."""

    kind: Literal["session"] = "session"


@frozen
class NoteEntry(BaseEntry):
    """A consequence was noted on the entry `about`, and perhaps pinned on the character."""

    kind: Literal["note"] = "note"
    about: str
    character: str | None
    pinned: bool


@frozen
class CancelEntry(BaseEntry):
    """The game master called off what was waiting for these characters."""

    kind: Literal["cancel"] = "cancel"
    characters: tuple[str, ...]
