"""Passages and images that the game master gives to everyone or to some PCs, who keep them."""

import re
from dataclasses import replace
from datetime import UTC, datetime
from typing import Literal

from paravent.core.frozen import frozen
from paravent.core.limits import check_text
from paravent.core.refusal import Refusal
from paravent.table import scenario_commands as commands
from paravent.table.characters import CharacterRecord
from paravent.table.entries import HandoutEntry
from paravent.table.seat import EVERYONE, Seat, audience_of
from paravent.table.state import Record, Table
from paravent.table.transaction import Transaction

IMAGE = re.compile(r"!\[[^\]\n]*+\]\(image:(\w++)\)")
"""How Markdown names one of the table's images."""


@frozen
class Handout(Record):
    """That of the entry of this id. `audience` is the entry's."""

    record: Literal["handout"] = "handout"
    audience: str
    text: str
    at: datetime


@frozen
class Read(Record):
    """The players of these PCs have had the handout of this id on a screen."""

    record: Literal["read"] = "read"
    by: tuple[str, ...]


@frozen
class HandoutView:
    """Only the game master is told whom it went `to`, if not everyone, and who has not read it."""

    id: str
    text: str
    at: datetime
    private: bool
    to: tuple[str, ...]
    unread_by: tuple[str, ...]


def hand_out(tx: Transaction, command: commands.HandOut) -> None:
    text = check_text(command.text).strip()
    if not text:
        raise Refusal("bad_value", "There is nothing to tell: type a few words.")
    to = list(dict.fromkeys(tx.seat.names(tx.table, each) for each in command.to or ()))
    if command.to is not None and (not to or any(each.npc for each in to)):
        raise Refusal("bad_value", "A handout goes to everyone, or to the PCs that you name.")
    audience = audience_of(each.id for each in to) if to else EVERYONE
    now = datetime.now(UTC).replace(microsecond=0)
    tx.put(
        Handout(id=tx.id, rank=tx.table.next_rank(Handout), audience=audience, text=text, at=now)
    )
    told = HandoutEntry(handout=text, to=tuple(each.name for each in to))
    tx.log_act(told, public=replace(told, to=()), audience=audience)


def read_handouts(tx: Transaction, _command: commands.ReadHandouts) -> None:
    """It is no act: only the game master notices it."""
    for handout in tx.table.all(Handout):
        readers = [id for id in handout.audience.split() if id in tx.seat.characters]
        if readers:
            tx.put(Read(id=handout.id, by=tuple(sorted({*_readers(tx.table, handout), *readers}))))


def handouts_seen(table: Table, seat: Seat) -> list[HandoutView]:
    """Oldest first."""
    return [_view(table, h, seat) for h in table.all(Handout) if seat.may_read(h.audience)]


def unread(table: Table, seat: Seat) -> tuple[str, ...]:
    """The private handouts that wait for this player or, for the game master, for any."""
    return tuple(
        handout.id
        for handout in table.all(Handout)
        if handout.audience != EVERYONE
        and any(seat.is_gm or id in seat.characters for id in _yet_to_read(table, handout))
    )


def audiences_of(table: Table, seat: Seat) -> set[str] | None:
    """All those of the log that this seat belongs to. None stands for any."""
    if seat.is_gm:
        return None
    shared = (each.audience for each in table.all(Handout) if seat.may_read(each.audience))
    return {EVERYONE, *seat.characters, *shared}


def may_see_image(table: Table, seat: Seat, image: str) -> bool:
    return (
        seat.is_gm
        or any(each.portrait == image for each in seat.cast(table))
        or any(image in IMAGE.findall(each.text) for each in handouts_seen(table, seat))
    )


def _readers(table: Table, handout: Handout) -> tuple[str, ...]:
    read = table.get(Read, handout.id)
    return read.by if read else ()


def _yet_to_read(table: Table, handout: Handout) -> list[str]:
    left = (id for id in handout.audience.split() if id not in _readers(table, handout))
    return [id for id in left if table.get(CharacterRecord, id)]


def _view(table: Table, handout: Handout, seat: Seat) -> HandoutView:
    def names(ids: list[str]) -> tuple[str, ...]:
        found = (table.get(CharacterRecord, id) for id in ids if seat.is_gm)
        return tuple(each.name for each in found if each)

    return HandoutView(
        id=handout.id,
        text=handout.text,
        at=handout.at,
        private=handout.audience != EVERYONE,
        to=names(handout.audience.split()),
        unread_by=names(_yet_to_read(table, handout)),
    )
