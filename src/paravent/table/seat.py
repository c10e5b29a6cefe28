"""Who sits at a table, and what that entitles them to."""

from collections.abc import Iterable
from typing import Literal

from paravent.core.frozen import frozen
from paravent.core.i18n import Phrase
from paravent.core.names import look_up
from paravent.core.refusal import Forbidden
from paravent.table.character_view import CharacterView, character_view
from paravent.table.characters import CharacterRecord, colours, is_shown, public_name
from paravent.table.state import Table

Role = Literal["gm", "player", "spectator"]

# Who may read a log entry: one of these, or the ids of characters, for their players and the GM.
EVERYONE = "everyone"
GM_ONLY = "gm"
NOBODY = "nobody"


def audience_of(characters: Iterable[str]) -> str:
    return " ".join(sorted(characters))


@frozen
class Seat:
    table: str
    id: str
    role: Role
    characters: frozenset[str] = frozenset()

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def as_spectator(self) -> "Seat":
        """This seat with no secret of its own: for a television, or a story to pass on."""
        return Seat(table=self.table, id=self.id, role="spectator")

    def plays(self, character: CharacterRecord) -> bool:
        return self.is_gm or (character.id in self.characters and not character.npc)

    def may_read(self, audience: str) -> bool:
        if self.is_gm:
            return audience != NOBODY
        return audience == EVERYONE or not self.characters.isdisjoint(audience.split())

    def sees(
        self, table: Table, character: CharacterRecord, colour: int | None = None
    ) -> CharacterView | None:
        own = self.plays(character)
        return character_view(table, character, gm=self.is_gm, own=own, colour=colour)

    def cast(self, table: Table) -> list[CharacterView]:
        colour = colours(table)
        seen = (self.sees(table, each, colour.get(each.id)) for each in table.all(CharacterRecord))
        return [each for each in seen if each]

    def names(self, table: Table, reference: str) -> CharacterRecord:
        """The character that this seat means. To a player, a hidden NPC is any unknown name."""
        known = [c for c in table.all(CharacterRecord) if self.is_gm or is_shown(table, c)]
        by_id = next((each for each in known if each.id == reference), None)
        named = ((self.name_of(table, each), each) for each in known)
        return by_id or look_up(reference, named, Phrase("the characters"))

    def name_of(self, table: Table, character: CharacterRecord) -> str:
        return character.name if self.is_gm else public_name(table, character)

    def acts_as(self, table: Table, reference: str) -> CharacterRecord:
        character = self.names(table, reference)
        if not self.plays(character):
            raise Forbidden(
                "You do not play {character}: ask the game master.", character=character.name
            )
        return character

    def must_be_gm(self) -> None:
        if not self.is_gm:
            raise Forbidden("Only the game master may do that.")


SPECTATOR = Seat(table="", id="", role="spectator")
"""What this seat sees is public."""
