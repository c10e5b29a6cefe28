"""What the log tells, whatever the system.

An entry keeps names and values as they were, so that a later edit never changes a past result.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Annotated, Literal, Self

from paravent.core.frozen import frozen
from paravent.table.any_of import AnyOf
from paravent.table.characters import Item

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
class LogEntry:
    """What every entry has. `by` says who gave the command, whoever it was for."""

    kind: str
    id: str = ""
    at: datetime = datetime.fromtimestamp(0, UTC)
    by: Literal["gm", "player"] = "gm"
    visibility: Visibility = "public"
    undone: bool = False
    note: str = ""
    movements: tuple[Movement, ...] = ()


@frozen
class Act(LogEntry):
    """An entry that undo can take back."""

    @property
    def stays_when_undone(self) -> bool:
        """Whether the players still read it, struck out. If not, it leaves their screens."""
        return False


@frozen
class ResultEntry(Act, ABC):
    """A roll, or an action that was resolved."""

    intent: str = ""

    @property
    def stays_when_undone(self) -> bool:
        return True  # or the game master could throw again unseen

    @property
    @abstractmethod
    def names(self) -> dict[str, str]:
        """Those who took part, by id, the one who acted first."""

    @property
    @abstractmethod
    def winner_id(self) -> str | None:
        """The character who succeeded, even partly."""

    @abstractmethod
    def renamed(self, names: Mapping[str, str]) -> Self:
        """The same result with other names for some of those who took part, given by id."""


AnyEntry = Annotated[LogEntry, AnyOf("kind")]
AnyAct = Annotated[Act, AnyOf("kind")]
AnyResult = Annotated[ResultEntry, AnyOf("kind")]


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
    before: Item | None = None
    after: Item | None = None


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
class SheetEntry(Act):
    """Sheets were edited or imported. Only an import brings `contexts`."""

    kind: Literal["sheet"] = "sheet"
    edits: tuple[SheetEdit, ...]
    contexts: tuple[ContextEdit, ...] = ()

    @property
    def stays_when_undone(self) -> bool:
        return self.by == "player"


@frozen
class SceneEntry(Act):
    """`cast` names the NPCs that start the scene on stage."""

    kind: Literal["scene"] = "scene"
    title: str
    absent: tuple[str, ...] = ()
    cleared_contexts: tuple[str, ...] = ()
    cast: tuple[str, ...] = ()


@frozen
class NarrationEntry(Act):
    """The game master narrates or, with `character`, a winner tells how the entry `about` went."""

    kind: Literal["narration"] = "narration"
    story: str
    character: str | None = None
    character_id: str | None = None
    about: str | None = None


@frozen
class SessionEntry(Act):
    """The session has ended."""

    kind: Literal["session"] = "session"

    @property
    def stays_when_undone(self) -> bool:
        return True


@frozen
class NoteEntry(Act):
    """A consequence was noted on the entry `about`, and perhaps pinned on the character."""

    kind: Literal["note"] = "note"
    about: str
    character: str | None
    pinned: bool


@frozen
class CancelEntry(LogEntry):
    """The game master called off what was waiting for these characters."""

    kind: Literal["cancel"] = "cancel"
    characters: tuple[str, ...]


@frozen
class RevealEntry(Act):
    """A secret or private result was made public."""

    kind: Literal["reveal"] = "reveal"
    target: AnyResult


@frozen
class RecallEntry(LogEntry):
    """An earlier act was undone or redone."""

    kind: Literal["undo", "redo"]
    target: AnyAct
