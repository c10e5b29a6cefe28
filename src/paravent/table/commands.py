"""The commands that both systems share. Characters and lines are given by id or by whole name."""

from dataclasses import field
from typing import Annotated, ClassVar, Literal

from pydantic import ConfigDict, Discriminator, Field

from paravent.core import limits
from paravent.core.frozen import frozen
from paravent.core.sheets import Sheets
from paravent.table.characters import ItemKind

# Each name is looked up while the table is locked, so a list is no longer than it can usefully be.
Names = Annotated[tuple[str, ...], Field(max_length=limits.CHARACTERS)]


@frozen
class Strict:
    """A misspelt field is refused, never ignored."""

    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(extra="forbid")


@frozen
class BaseCommand(Strict):
    """A command is the game master's, unless it is a `PlayerCommand`."""


@frozen
class PlayerCommand(BaseCommand):
    """Players may send it for their own characters. Its handler says which parts are the GM's."""


@frozen
class AddCharacter(BaseCommand):
    """Game master. `attributes` are for 2d6; `ardeur` and the other lists for Ardeur.

    An NPC with an `alias` is masked. With `numbered`, a name that is taken gets a number.
    """

    type: Literal["add_character"] = "add_character"
    name: str
    numbered: bool = False
    npc: bool = False
    notes: str = ""
    secret_notes: str = ""
    alias: str = ""
    counters: dict[str, int] = field(default_factory=dict)
    attributes: dict[str, int] = field(default_factory=dict)
    ardeur: int | None = None
    themes: dict[str, int] = field(default_factory=dict)
    traits: dict[str, int] = field(default_factory=dict)
    tools: dict[str, int] = field(default_factory=dict)
    weaknesses: dict[str, int] = field(default_factory=dict)
    patron: dict[str, int] = field(default_factory=dict)


@frozen
class EditCharacter(PlayerCommand):
    """Changes the fields given. A player may change only the notes of their own character.

    `notes_were` and `secret_notes_were` hold the text that an edit started from: it is then
    refused if someone else has changed that text since. `portrait` is the id of an image, or empty
    for none. An NPC that is `put_away` is left out of the game master's lists.
    """

    type: Literal["edit_character"] = "edit_character"
    character: str
    name: str | None = None
    notes: str | None = None
    npc: bool | None = None
    shown: bool | None = None
    secret_notes: str | None = None
    alias: str | None = None
    portrait: str | None = None
    put_away: bool | None = None
    notes_were: str | None = None
    secret_notes_were: str | None = None


@frozen
class RemoveCharacter(BaseCommand):
    """Game master. Whatever was waiting for the character is called off."""

    type: Literal["remove_character"] = "remove_character"
    character: str


@frozen
class Adjust(BaseCommand):
    """Game master. Changes a balance, or whether a character is in play.

    `refill` gives an NPC its `full_ardeur` back, as does bringing it `on_stage` in a later scene.
    `xp` gives or takes experience. A PC is `away` while its player is not there: that alone serves
    in 2d6 too.
    """

    type: Literal["adjust"] = "adjust"
    character: str
    by: int = 0
    out: bool | None = None
    absent: bool | None = None
    refill: bool = False
    on_stage: bool | None = None
    full_ardeur: int | None = None
    away: bool | None = None
    xp: int = 0
    reason: str = ""


@frozen
class Unmask(BaseCommand):
    """Game master. Tells everyone who a masked NPC is."""

    type: Literal["unmask"] = "unmask"
    character: str


@frozen
class AddItem(PlayerCommand):
    """Adds a line to a sheet. Only a consequence has no `value`."""

    type: Literal["add_item"] = "add_item"
    character: str
    kind: ItemKind
    name: str
    value: int | None = None
    known: bool = False


@frozen
class EditItem(PlayerCommand):
    """Changes the fields given. `kind` tells apart two lines of the same name."""

    type: Literal["edit_item"] = "edit_item"
    character: str
    item: str
    kind: ItemKind | None = None
    name: str | None = None
    value: int | None = None
    known: bool | None = None


@frozen
class RemoveItem(PlayerCommand):
    """Removes a line from a sheet. `kind` tells apart two lines of the same name."""

    type: Literal["remove_item"] = "remove_item"
    character: str
    item: str
    kind: ItemKind | None = None


@frozen
class LoadSheets(BaseCommand):
    """Game master. Adds new characters and updates the others, in one act.

    It removes nothing, adds the file's notes to those that are there, and leaves
    alone the balance of a character already at the table.
    """

    type: Literal["load_sheets"] = "load_sheets"
    sheets: Annotated[Sheets, Discriminator("system")]


@frozen
class StartScene(BaseCommand):
    """Game master. Ends the current scene. `absent` and the contexts are for Ardeur.

    `cast` holds the NPCs on stage. Those that return from an earlier scene have their full ardeur.
    The players learn of those that are `shown`, and of the `contexts`. `page` only marks that page
    of the scenario as played.
    """

    type: Literal["start_scene"] = "start_scene"
    title: str
    absent: Names = ()
    clear_contexts: bool = False
    cast: Names = ()
    page: str | None = None
    shown: Names = ()
    contexts: dict[str, int] = field(default_factory=dict)


@frozen
class Narrate(PlayerCommand):
    """The game master narrates. With `entry`, the winner of that result adds how it went."""

    type: Literal["narrate"] = "narrate"
    text: str
    entry: str | None = None


@frozen
class EditNotepad(BaseCommand):
    """Game master. Replaces the private notepad; refused if it no longer reads `text_was`."""

    type: Literal["edit_notepad"] = "edit_notepad"
    text: str
    text_was: str | None = None


@frozen
class EndSession(BaseCommand):
    """Game master. Ends the session. In Ardeur, each patron may be called on afresh."""

    type: Literal["end_session"] = "end_session"


@frozen
class Note(BaseCommand):
    """Game master. Notes the consequence of a roll or an action; `pin` puts it on a 2d6 sheet."""

    type: Literal["note"] = "note"
    entry: str
    text: str
    pin: bool = False


@frozen
class Reveal(BaseCommand):
    """Game master. Makes a secret or private roll or action public."""

    type: Literal["reveal"] = "reveal"
    entry: str


@frozen
class Cancel(BaseCommand):
    """Game master. Calls off a pending action, asked roll, drain or offer of trouble.

    With the id of a roll, it dismisses the consequence that is owed for it.
    """

    type: Literal["cancel"] = "cancel"
    action: str


@frozen
class Undo(BaseCommand):
    """Game master. Takes back the latest act; refused if `entry` is given and is not that act."""

    type: Literal["undo"] = "undo"
    entry: str | None = None


@frozen
class Redo(BaseCommand):
    """Game master. Restores the act last undone; refused if `entry` is given and is not it."""

    type: Literal["redo"] = "redo"
    entry: str | None = None
