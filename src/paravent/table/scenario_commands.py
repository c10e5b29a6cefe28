"""The commands of the scenario, of handouts and of counters, which both systems share."""

from typing import Literal

from paravent.core.frozen import frozen
from paravent.core.page_drafts import PageDraft
from paravent.core.sheets import Sheets
from paravent.table.commands import BaseCommand, Names, PlayerCommand


@frozen
class LoadScenario(BaseCommand):
    """Game master. Adds an adventure's pages, NPCs and counters, or updates them, in one act."""

    type: Literal["load_scenario"] = "load_scenario"
    pages: tuple[PageDraft, ...]


@frozen
class LoadPage(BaseCommand):
    """Game master. Applies what differs between the NPCs, contexts and counters of two readings.

    Adding or editing a page sends it by itself, from the page's text before and after.
    """

    type: Literal["load_page"] = "load_page"
    page: str
    sheets: Sheets
    sheets_were: Sheets


@frozen
class AddPage(BaseCommand):
    """Game master. Adds a private page, under the page `parent` or at the top. Gives its id."""

    type: Literal["add_page"] = "add_page"
    title: str
    parent: str | None = None
    text: str = ""


@frozen
class EditPage(BaseCommand):
    """Game master. Changes the fields given; refused if the text no longer reads `text_was`."""

    type: Literal["edit_page"] = "edit_page"
    page: str
    title: str | None = None
    text: str | None = None
    text_was: str | None = None
    cast: Names | None = None
    contexts: dict[str, int] | None = None


@frozen
class MovePage(BaseCommand):
    """Game master. Puts a page under `parent`, or at the top: `before` that page, or else last."""

    type: Literal["move_page"] = "move_page"
    page: str
    parent: str | None = None
    before: str | None = None


@frozen
class RemovePage(BaseCommand):
    """Game master. Removes a page and those under it. Their NPCs stay."""

    type: Literal["remove_page"] = "remove_page"
    page: str


@frozen
class HandOut(BaseCommand):
    """Game master. Gives a text in Markdown `to` these PCs, or else to everyone.

    `![](image:ID)` shows one of the table's images.
    """

    type: Literal["hand_out"] = "hand_out"
    text: str
    to: Names | None = None


@frozen
class ReadHandouts(PlayerCommand):
    """Tells the game master that this seat has read its private handouts."""

    type: Literal["read_handouts"] = "read_handouts"


@frozen
class AddCounter(BaseCommand):
    """Game master. Gives a `character`, or else the table, a number from 0 to its `maximum`."""

    type: Literal["add_counter"] = "add_counter"
    name: str
    value: int
    character: str | None = None
    maximum: int | None = None
    secret: bool = False


@frozen
class EditCounter(PlayerCommand):
    """Moves a counter `by` so much, or changes the fields given. A `maximum` of 0 is none.

    A player may change the value of their own character's. With `everyone`, the game master moves
    the counter of that name of each PC who is not away.
    """

    type: Literal["edit_counter"] = "edit_counter"
    counter: str
    character: str | None = None
    everyone: bool = False
    by: int = 0
    value: int | None = None
    name: str | None = None
    maximum: int | None = None
    secret: bool | None = None


@frozen
class RemoveCounter(BaseCommand):
    """Game master. `character` tells apart counters of the same name."""

    type: Literal["remove_counter"] = "remove_counter"
    counter: str
    character: str | None = None


@frozen
class Throw(BaseCommand):
    """Game master. Throws one to twenty dice, with no outcome. `dice` are real dice."""

    type: Literal["throw"] = "throw"
    count: int
    dice: tuple[int, ...] | None = None
    secret: bool = False
