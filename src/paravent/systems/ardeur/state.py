"""What an Ardeur table holds beside its characters."""

from collections.abc import Iterable
from dataclasses import field, replace
from typing import Literal

from paravent.ardeur import LineKind
from paravent.ardeur.characters import STARTING_ARDEUR
from paravent.core.frozen import frozen
from paravent.core.limits import ARDEUR, CONTEXT
from paravent.core.names import check_name
from paravent.core.sheets import System
from paravent.systems.ardeur.entries import LineView, TargetKind
from paravent.table.characters import CharacterRecord, Item
from paravent.table.state import Named, Pending, Record, Table

_ORDER = {kind: position for position, kind in enumerate(LineKind)}


@frozen
class Purse(Record):
    """The ardeur of the character of this id, and whether it is in play.

    `level` is that of a quick NPC.
    """

    record: Literal["purse"] = "purse"
    ardeur: int = 0
    out: bool = False
    absent: bool = False
    level: int | None = None

    def check(self, system: System) -> None:
        ARDEUR.check(self.ardeur)

    def implied_in_format_1(self, table: Table) -> Iterable[Record]:
        """The full ardeur is the balance with which the purse first appeared."""
        return () if table.get(FullArdeur, self.id) else [FullArdeur(id=self.id, value=self.ardeur)]


@frozen
class FullArdeur(Record):
    """What the NPC of this id returns to the stage with (A32)."""

    record: Literal["full_ardeur"] = "full_ardeur"
    value: int

    def check(self, system: System) -> None:
        ARDEUR.check(self.value)


@frozen
class PatronCalls(Record):
    """This session's calls by the PC of this id, and the dice that they leave to the GM (A29)."""

    record: Literal["patron_calls"] = "patron_calls"
    made: int = 0
    displeasure: int = 0


@frozen
class Spending:
    """So many `points` went on a `line`, which is given as it was before the first of them.

    An `added` line was not on the sheet.
    """

    line: Item
    points: int
    added: bool


@frozen
class Experience(Record):
    """What the PC of this id draws from its adventures (A35, A36). Lines go by their ids.

    `used` are the lines bid in the current adventure, and `began_with` the weaknesses held when it
    began, if it has. `offered` are the lines used in the last one, and `proposed` the weaknesses
    to keep from it. What was `spent` since the scene started can be taken back.
    """

    record: Literal["experience"] = "experience"
    unspent: int = 0
    used: tuple[str, ...] = ()
    began_with: tuple[str, ...] | None = None
    offered: tuple[str, ...] = ()
    proposed: tuple[str, ...] = ()
    spent: tuple[Spending, ...] = ()


@frozen
class Stage(Record):
    """The ids of the NPCs that are `on` stage, and of those that have been, by scene (A32).

    `beaten` are those over whom the game master has declared this scene won (A34).
    """

    record: Literal["stage"] = "stage"
    id: str = "stage"
    on: tuple[str, ...] = ()
    this_scene: tuple[str, ...] = ()
    earlier: tuple[str, ...] = ()
    beaten: tuple[str, ...] = ()


@frozen
class Hand(Pending):
    """Who has the hand, and who has `had` it in this round (A33). None is the game master."""

    record: Literal["hand"] = "hand"
    id: str = "hand"
    holder: str | None
    round: int
    had: tuple[str | None, ...]


@frozen
class Context(Named):
    """Characters may pay into one that is `open`, and each payer's first use is free (A21)."""

    record: Literal["context"] = "context"
    value: int
    free_for: tuple[str, ...] = ()
    open: bool = False

    def check(self, system: System) -> None:
        check_name(self.name)
        CONTEXT.check(self.value)


@frozen
class TableRules(Record):
    record: Literal["rules"] = "rules"
    id: str = "rules"
    starting_ardeur: int = STARTING_ARDEUR
    several_contexts: bool = False
    several_traits_and_tools: bool = False
    open_bids: bool = False
    typed_descriptions: bool = False


@frozen
class LineRef:
    """A line of a bid: the id of an item, a context or a die, and what it is used as."""

    kind: LineKind
    id: str


@frozen
class PendingBid:
    """A bid as it waits. It holds ids, so that it follows the sheets until it is resolved."""

    picks: tuple[LineRef, ...]
    description: str
    spoken: bool
    by_gm: bool

    def with_lines(self, lines: Iterable[LineRef]) -> "PendingBid":
        return replace(self, picks=tuple(sorted(lines, key=lambda line: _ORDER[line.kind])))

    def holds(self, kind: LineKind) -> bool:
        return any(pick.kind is kind for pick in self.picks)


@frozen
class Returned:
    """Why a bid is with its player. `note` is the game master's word on a refusal.

    A `suggested` bid is one that the game master began, for the player to keep or change.
    """

    reason: Literal[
        "refused", "too_costly", "illegal", "out", "opponent_gone", "opponent_out", "suggested"
    ]
    note: str = ""

    @property
    def for_lack_of_a_foe(self) -> bool:
        return self.reason in ("opponent_gone", "opponent_out")


@frozen
class PendingSide:
    """`theme` is the one that the game master named, and `accepted` the lines validated so far.

    `imposed` are the game master's dice, which stay in the bid however its player changes it.
    `validated` marks the bid as it was when last validated, and `thrown` holds the faces of an
    undone result, by die. With `fate_fell`, fate is among the `refused` only because its trait is.
    """

    character: str
    theme: str | None = None
    offer: PendingBid | None = None
    returned: Returned | None = None
    accepted: tuple[str, ...] = ()
    refused: tuple[LineView, ...] = ()
    fate_fell: bool = False
    imposed: tuple[LineRef, ...] = ()
    validated: str | None = None
    thrown: dict[str, int] = field(default_factory=dict)

    @property
    def standing(self) -> PendingBid | None:
        """The bid, if it is in: only then does it commit ardeur."""
        return None if self.returned else self.offer


@frozen
class Target:
    kind: TargetKind
    value: int


@frozen
class Action(Pending):
    """`called` means that the game master asked for it, so its actor cannot call it off.

    It waits again if it has an `undone_result`, the id of that entry. `entered` then says that
    its dice were real ones.
    """

    record: Literal["action"] = "action"
    actor: PendingSide
    opponent: PendingSide | None = None
    target: Target | None = None
    hidden: bool = False
    secret: bool = False
    sealed: bool = True
    called: bool = False
    intent: str = ""
    undone_result: str | None = None
    entered: bool = False

    @property
    def sides(self) -> tuple[PendingSide, ...]:
        return (self.actor, self.opponent) if self.opponent else (self.actor,)

    @property
    def both_bids_in(self) -> bool:
        return self.opponent is not None and all(side.standing for side in self.sides)

    @property
    def lost_its_foe(self) -> bool:
        """Its bid came back under A18, and has been given nothing else to face."""
        returned = self.actor.returned
        return bool(returned and returned.for_lack_of_a_foe) and not (self.opponent or self.target)

    def is_final(self, side: PendingSide) -> bool:
        """Whether its player could now change this bid knowing the other one, or the dice."""
        seen = self.undone_result and (self.opponent or side.thrown)
        return self.both_bids_in or bool(seen and side.standing)

    def side_of(self, character: str) -> PendingSide | None:
        return next((side for side in self.sides if side.character == character), None)

    def facing(self, side: PendingSide) -> PendingSide | None:
        return self.opponent if side.character == self.actor.character else self.actor

    def with_side(self, side: PendingSide) -> "Action":
        if side.character == self.actor.character:
            return replace(self, actor=side)
        return replace(self, opponent=side)

    def locks(self, character: str) -> bool:
        # A refusal would give a secret action away.
        return not self.secret and self.side_of(character) is not None


@frozen
class LastBid(Record):
    """What the NPC of this id bid last, so that the game master can repeat it."""

    record: Literal["last_bid"] = "last_bid"
    picks: tuple[LineRef, ...]


@frozen
class Margin(Record):
    """The unspent margin of the action of this id. Without a `winner`, it is the game master's.

    It has no `losers` when a PC has beaten an opposition.
    """

    record: Literal["margin"] = "margin"
    value: int
    winner: str | None
    losers: tuple[str, ...]


@frozen
class Mishap(Record):
    """A supernatural act fell short, and the game master may create a context of `value` (A26)."""

    record: Literal["mishap"] = "mishap"
    character: str
    value: int

    def check(self, system: System) -> None:
        CONTEXT.check(self.value)


@frozen
class Drain(Pending):
    """A PC is choosing between losing the margin of this id and taking a weakness (A17)."""

    record: Literal["drain"] = "drain"
    character: str


@frozen
class Trouble(Pending):
    """A player offers to let a weakness cause trouble, if the game master agrees (A20)."""

    record: Literal["trouble"] = "trouble"
    character: str
    weakness: str
    note: str


def party_purses(table: Table) -> list[Purse]:
    """Those of the PCs who are not away."""
    party = (each for each in table.all(CharacterRecord) if not (each.npc or each.away))
    return [table.one(Purse, each.id) for each in party]


def rules_of(table: Table) -> TableRules:
    return table.single(TableRules)


def experience_of(table: Table, character: str) -> Experience:
    return table.get(Experience, character) or Experience(id=character)


def patron_calls_of(table: Table, character: str) -> PatronCalls:
    return table.get(PatronCalls, character) or PatronCalls(id=character)
