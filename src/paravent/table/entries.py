"""What the log tells, whatever the system.

An entry keeps names and values as they were, so that a later edit never changes a past result.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from itertools import zip_longest
from typing import Annotated, Any, ClassVar, Literal, Self

from paravent.core.frozen import frozen
from paravent.table.any_of import AnyOf
from paravent.table.characters import Item
from paravent.table.masks import Masks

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

    NAMES: ClassVar[tuple[str, ...]] = ()  # the fields that may name an NPC, or several

    @property
    def thrown(self) -> tuple[int, ...]:
        """The faces of the dice that Paravent threw for it."""
        return ()

    def masked(self, masks: Masks) -> Self:
        """As the players read it."""
        given = {field: getattr(self, field) for field in self.NAMES}
        names: dict[str, Any] = {
            field: masks.names(value) if isinstance(value, tuple) else value and masks.name(value)
            for field, value in given.items()
        }
        return self if names == given else replace(self, **names)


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
    "away",
    "back",
    "masked",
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
class CounterChange:
    """Without a `character` it is the table's. A counter that comes or goes has one value only."""

    character: str | None
    name: str
    before: int | None
    after: int | None
    maximum: int | None


@frozen
class SheetEntry(Act):
    """Sheets were edited or imported. Only an import brings `contexts` and `counters`."""

    kind: Literal["sheet"] = "sheet"
    edits: tuple[SheetEdit, ...]
    contexts: tuple[ContextEdit, ...] = ()
    counters: tuple[CounterChange, ...] = ()

    @property
    def stays_when_undone(self) -> bool:
        return self.by == "player"

    def masked(self, masks: Masks) -> Self:
        def masked(edit: SheetEdit) -> SheetEdit:
            alias = masks.by_id.get(edit.character_id)
            if alias and edit.change == "renamed":
                edit = replace(edit, change="edited", former_name=None)
            return replace(edit, character=alias) if alias else edit

        return replace(self, edits=tuple(map(masked, self.edits)))


@frozen
class SceneEntry(Act):
    """`cast` names the NPCs that start the scene on stage."""

    kind: Literal["scene"] = "scene"
    title: str
    absent: tuple[str, ...] = ()
    cleared_contexts: tuple[str, ...] = ()
    cast: tuple[str, ...] = ()
    cast_ids: tuple[str, ...] = ()
    contexts: tuple[ContextEdit, ...] = ()

    def masked(self, masks: Masks) -> Self:
        named = zip_longest(self.cast, self.cast_ids)  # formats 1 and 2 stored no ids
        return replace(self, cast=tuple(masks.name(name, id) for name, id in named))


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

    NAMES: ClassVar[tuple[str, ...]] = ("character",)


@frozen
class CancelEntry(LogEntry):
    """The game master called off what was waiting for these characters."""

    kind: Literal["cancel"] = "cancel"
    characters: tuple[str, ...]

    NAMES: ClassVar[tuple[str, ...]] = ("characters",)


@frozen
class RevealEntry(Act):
    """A secret or private result was made public."""

    kind: Literal["reveal"] = "reveal"
    target: AnyResult

    def masked(self, masks: Masks) -> Self:
        return replace(self, target=self.target.masked(masks))


@frozen
class RecallEntry(LogEntry):
    """An earlier act was undone or redone."""

    kind: Literal["undo", "redo"]
    target: AnyAct

    def masked(self, masks: Masks) -> Self:
        return replace(self, target=self.target.masked(masks))


@frozen
class CounterEntry(Act):
    """`short` names the PCs who had less than was taken from everyone."""

    kind: Literal["counter"] = "counter"
    changes: tuple[CounterChange, ...]
    short: tuple[str, ...] = ()

    @property
    def stays_when_undone(self) -> bool:
        return self.by == "player"


@frozen
class ThrowEntry(Act):
    """Dice with no outcome. `entered` marks real ones."""

    kind: Literal["throw"] = "throw"
    dice: tuple[int, ...]
    total: int
    entered: bool

    @property
    def thrown(self) -> tuple[int, ...]:
        return () if self.entered else self.dice

    @property
    def stays_when_undone(self) -> bool:
        return True


@frozen
class HandoutEntry(Act):
    """`handout` is in Markdown. Only the game master is told whom it went `to`, if not everyone."""

    kind: Literal["handout"] = "handout"
    handout: str
    to: tuple[str, ...]


@frozen
class UnmaskEntry(Act):
    kind: Literal["unmask"] = "unmask"
    character: str
    character_id: str
    alias: str

    def masked(self, masks: Masks) -> Self:
        return replace(self, character=masks.name(self.character, self.character_id))


@frozen
class PagesEntry(Act):
    """The adventure of this `title` was loaded, or the page removed with those under it.

    Pages go by their titles. Those that are `kept` stay as the game master edited them, though the
    file has changed. `npcs` names those that the file created or changed.
    """

    kind: Literal["pages"] = "pages"
    title: str
    added: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()
    removed: int = 0
    npcs: tuple[str, ...] = ()
