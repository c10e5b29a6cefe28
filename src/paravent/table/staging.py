"""What starting a scene does in both systems: its title, its page, and the NPCs that it shows."""

from dataclasses import replace

from paravent.core.names import check_name
from paravent.core.refusal import Refusal
from paravent.table.characters import CharacterRecord, Scene, is_shown
from paravent.table.commands import StartScene
from paravent.table.entries import SceneEntry
from paravent.table.pages import Page, Played
from paravent.table.transaction import Transaction

_RECENT_NPCS = 8


def check_npc(character: CharacterRecord) -> CharacterRecord:
    if not character.npc:
        raise Refusal(
            "not_allowed", "{character} is a PC, and this is for an NPC.", character=character.name
        )
    return character


def set_scene(tx: Transaction, command: StartScene) -> list[CharacterRecord]:
    """Gives the scene's NPCs."""
    shown, staged = (
        [check_npc(tx.seat.names(tx.table, each)) for each in names]
        for names in (command.shown, command.cast)
    )
    cast = list({npc.id: npc for npc in (*staged, *shown)}.values())
    for npc in shown:
        tx.show(npc)
    if command.page is not None:
        if tx.table.get(Page, command.page) is None:
            raise Refusal("unknown_name", "This page is no longer in the scenario.")
        tx.put(Played(id=command.page))
    earlier = [id for scene in tx.table.all(Scene) for id in scene.recent]
    recent = list(dict.fromkeys([*(npc.id for npc in cast), *earlier]))[: len(cast) + _RECENT_NPCS]
    tx.put(Scene(title=check_name(command.title), page=command.page, recent=tuple(recent)))
    return cast


def log_scene(tx: Transaction, told: SceneEntry, cast: list[CharacterRecord]) -> None:
    def with_cast(npcs: list[CharacterRecord]) -> SceneEntry:
        names, ids = tuple(npc.name for npc in npcs), tuple(npc.id for npc in npcs)
        return replace(told, cast=names, cast_ids=ids)

    tx.log_act(with_cast(cast), public=with_cast([npc for npc in cast if is_shown(tx.table, npc)]))
