"""2d6 as the referee sees it. A command is registered here, and nowhere else."""

from paravent.systems.roll_under import aid, commands, moves, party, rolling, views
from paravent.table import commands as shared
from paravent.table.system import SHARED_HANDLERS, GameSystem

ROLL_UNDER = GameSystem(
    handlers={
        **SHARED_HANDLERS,
        commands.Roll: rolling.roll,
        commands.AskRoll: rolling.ask_roll,
        shared.Note: rolling.note,
        shared.Cancel: rolling.cancel,
        shared.AddCharacter: party.add_character,
        shared.RemoveCharacter: party.remove_character,
        shared.LoadSheets: party.load_sheets,
        shared.StartScene: party.start_scene,
    },
    review=rolling.drop_orphan_asks,
    view=views.view,
    player_view=views.player_view,
    moves=moves.moves,
    waits=moves.waits,
    rules_aid=aid.rules_aid,
)
