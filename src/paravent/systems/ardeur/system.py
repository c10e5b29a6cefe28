"""Ardeur as the referee sees it. A command is registered here, and nowhere else."""

from functools import partial

from paravent.systems.ardeur import (
    aid,
    approval,
    bidding,
    cast,
    commands,
    contexts,
    economy,
    experience,
    hand,
    margins,
    moves,
    opening,
    reopening,
    resolving,
    review,
    scenes,
    stage,
    visibility,
    words,  # noqa: F401  (it gives the entries their words)
)
from paravent.systems.ardeur.name_matching import maybe_written
from paravent.table import commands as shared
from paravent.table.scenario_commands import LoadPage, LoadScenario
from paravent.table.scenario_loading import load_page, load_scenario
from paravent.table.system import SHARED_HANDLERS, GameSystem

ARDEUR = GameSystem(
    handlers={
        **SHARED_HANDLERS,
        commands.OpenAction: maybe_written(opening.open_action),
        commands.EditAction: opening.edit_action,
        commands.Bid: maybe_written(bidding.bid),
        commands.Withdraw: bidding.withdraw,
        commands.Validate: approval.validate,
        commands.Refuse: approval.refuse,
        commands.Resolve: resolving.resolve,
        commands.ActNow: maybe_written(resolving.act),
        commands.SpendMargin: margins.spend_margin,
        commands.TakeDrain: margins.take_drain,
        commands.TakeWeakness: margins.take_weakness,
        commands.CauseTrouble: economy.trouble,
        commands.Concede: economy.concede,
        shared.Adjust: economy.adjust,
        LoadScenario: partial(load_scenario, cast.arrive),
        LoadPage: partial(load_page, cast.arrive),
        commands.DeclareWon: stage.declare_won,
        commands.SetRule: economy.set_rule,
        commands.AddContext: contexts.add_context,
        commands.AddToContext: contexts.add_to_context,
        commands.EditContext: contexts.edit_context,
        commands.RemoveContext: contexts.remove_context,
        commands.PassHand: hand.pass_hand,
        commands.EndAdventure: experience.end_adventure,
        commands.SpendXp: experience.spend_xp,
        commands.KeepWeaknesses: experience.keep_weaknesses,
        commands.AddQuickNpc: cast.add_quick_npc,
        shared.Cancel: review.cancel,
        shared.AddCharacter: cast.add_character,
        shared.RemoveCharacter: cast.remove_character,
        shared.LoadSheets: cast.load_sheets,
        shared.StartScene: scenes.start_scene,
        shared.EndSession: scenes.end_session,
        shared.Undo: reopening.undo,
        shared.Redo: reopening.redo,
    },
    review=review.review_pending,
    begin_session=scenes.forget_patron_calls,
    view=visibility.view,
    player_view=visibility.player_view,
    moves=moves.moves,
    waits=moves.waits,
    calls=moves.calls,
    rules_aid=aid.rules_aid,
)
