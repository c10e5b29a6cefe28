"""2d6 as the referee sees it. A command is registered here, and nowhere else."""

from functools import partial

from paravent.systems.roll_under import aid, commands, conditions, moves, party, rolling, views
from paravent.table import commands as shared
from paravent.table.scenario_commands import LoadPage, LoadScenario
from paravent.table.scenario_loading import load_page, load_scenario
from paravent.table.sheet_loading import create_character
from paravent.table.system import SHARED_HANDLERS, GameSystem

ROLL_UNDER = GameSystem(
    handlers={
        **SHARED_HANDLERS,
        commands.Roll: rolling.roll,
        commands.AskRoll: rolling.ask_roll,
        commands.AddCondition: conditions.add_condition,
        commands.RemoveCondition: conditions.remove_condition,
        shared.Adjust: party.adjust,
        LoadScenario: partial(load_scenario, create_character),
        LoadPage: partial(load_page, create_character),
        shared.Note: rolling.note,
        shared.Cancel: rolling.cancel,
        shared.AddCharacter: party.add_character,
        shared.RemoveCharacter: party.remove_character,
        shared.LoadSheets: party.load_sheets,
        shared.StartScene: party.start_scene,
    },
    review=rolling.drop_orphan_asks,
    begin_session=lambda _tx: None,
    view=views.view,
    player_view=views.player_view,
    moves=moves.moves,
    waits=moves.waits,
    calls=moves.waits,
    rules_aid=aid.rules_aid,
)
