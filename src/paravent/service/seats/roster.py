"""What the game master is told of the seats."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache

from pydantic import TypeAdapter

from paravent.core.frozen import frozen
from paravent.core.names import fold
from paravent.service.seats.seating import player_characters
from paravent.service.state_cache import OpenTable
from paravent.storage import request_rows
from paravent.storage.seat_rows import StoredSeat
from paravent.table.characters import CharacterRecord
from paravent.table.commands import AddCharacter
from paravent.table.seat import Role


@frozen
class Occupant:
    """`characters` holds ids. `connected` means that a page or a stream of this seat is open.

    `name` is that of its characters, or else the one it was given, or else empty.
    It is `on_discord` if someone plays it through the table's bot, under `discord_name`.
    """

    id: str
    role: Role
    characters: tuple[str, ...]
    connected: bool
    name: str
    since: datetime
    on_discord: bool = False
    discord_name: str = ""

    @property
    def presence(self) -> str:
        return "online" if self.connected else "discord" if self.on_discord else "offline"


@frozen
class SeatRequest:
    """A guest asks for a `character` (an id) that another seat holds, or proposes a `sheet`."""

    id: str
    seat: str
    name: str
    character: str | None
    sheet: AddCharacter | None
    declined: bool
    name_taken: bool = False


@frozen
class Roster:
    """`seats` starts with the game master's. Each of `gm_links` is revoked like a seat.

    `requests` await the game master's answer, oldest first.
    """

    invitation: str
    seats: tuple[Occupant, ...]
    gm_links: tuple[Occupant, ...]
    requests: tuple[SeatRequest, ...]


@cache
def sheet_codec() -> TypeAdapter[AddCharacter]:
    return TypeAdapter(AddCharacter)


def roster_of(table: OpenTable, everyone: Sequence[StoredSeat]) -> Roster:
    cast = player_characters(table)
    connected = {each.part_of or each.seat.id for each in everyone if each.connected}
    on_discord = {s.part_of or s.seat.id: s.name or "" for s in everyone if s.discord_user}
    gm, *others = (
        _occupant(each, cast, each.seat.id in connected, on_discord.get(each.seat.id))
        for each in everyone
        if not each.part_of
    )
    links = tuple(each for each in others if each.role == "gm")
    gm = replace(gm, connected=any(each.connected for each in (gm, *links)))
    return Roster(
        invitation=table.stored.invitation,
        seats=(gm, *(each for each in others if each.role != "gm")),
        gm_links=links,
        requests=tuple(
            replace(each, name_taken=each.sheet is not None and _is_taken(table, each.name))
            for each in requests_at(table)
            if not each.declined
        ),
    )


def requests_at(table: OpenTable) -> list[SeatRequest]:
    """A request for a character who is no longer a PC is left out."""
    names = {each.id: each.name for each in player_characters(table)}
    requests = []
    for row in request_rows.at_table(table.connection, table.stored.id):
        sheet = sheet_codec().validate_json(row.sheet) if row.sheet else None
        if name := sheet.name if sheet else names.get(row.character_id or ""):
            requests.append(
                SeatRequest(
                    id=row.id,
                    seat=row.seat_id,
                    name=name,
                    character=row.character_id,
                    sheet=sheet,
                    declined=row.declined,
                )
            )
    return requests


def _is_taken(table: OpenTable, name: str) -> bool:
    return any(fold(each.name) == fold(name) for each in table.state.all(CharacterRecord))


def _occupant(
    stored: StoredSeat, cast: list[CharacterRecord], connected: bool, discord_name: str | None
) -> Occupant:
    played = [each for each in cast if each.id in stored.seat.characters]
    return Occupant(
        id=stored.seat.id,
        role=stored.seat.role,
        characters=tuple(each.id for each in played),
        connected=connected,
        on_discord=discord_name is not None,
        discord_name=discord_name or "",
        name=", ".join(each.name for each in played) or stored.name or "",
        since=datetime.fromtimestamp(int(stored.seated_at), UTC),
    )
