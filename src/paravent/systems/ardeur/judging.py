"""From a table's bids to the rules, which judge them. A forecast and a result both come here."""

from collections.abc import Iterable, Mapping, Sequence

from paravent import ardeur
from paravent.ardeur import LineKind, bids
from paravent.ardeur.dice import dice_of, die_name
from paravent.ardeur.lines import as_fields
from paravent.systems.ardeur import offered_lines
from paravent.systems.ardeur.entries import LineView, SideResult, TargetKind
from paravent.systems.ardeur.offered_lines import Sheet
from paravent.systems.ardeur.state import Action, PendingBid, PendingSide, TableRules, rules_of
from paravent.systems.ardeur.views import BidView, RulesView
from paravent.table.characters import CharacterRecord, scores_of
from paravent.table.state import Table

Against = ardeur.Bid | ardeur.Difficulty | ardeur.Opposition


def library_rules(rules: TableRules | RulesView) -> ardeur.Rules:
    return ardeur.Rules(
        several_contexts=rules.several_contexts,
        several_traits_and_tools=rules.several_traits_and_tools,
        typed_descriptions=rules.typed_descriptions,
    )


def library_number(kind: TargetKind | None, value: int) -> Against:
    return ardeur.Opposition(value) if kind == "opposition" else ardeur.Difficulty(value)


def library_bid(
    sheet: Sheet, balance: int, lines: Sequence[LineView], told: PendingBid | BidView
) -> ardeur.Bid:
    contexts = [line for line in lines if line.kind is LineKind.CONTEXT]
    return ardeur.Bid(
        _library_character(sheet, balance, lines),
        **as_fields((line.kind, line.name) for line in lines if line not in contexts),
        contexts={line.name: line.value for line in contexts},
        free_contexts=[line.name for line in contexts if not line.cost],
        description=told.description,
        spoken=told.spoken,
    )


def check_legal(table: Table, action: Action, side: PendingSide, bid: PendingBid) -> None:
    facing = action.facing(side)
    foe = (
        _library_character(table.one(CharacterRecord, facing.character), 0, ()) if facing else None
    )
    lines = offered_lines.lines_of(table, action, side, bid)
    mine = library_bid(table.one(CharacterRecord, side.character), 0, lines, bid)
    bids.legal_lines(mine, foe, library_rules(rules_of(table)))


def dice_to_throw(lines: Iterable[LineView], *, npc: bool) -> list[str]:
    """The names of a bid's dice, in the order in which faces are entered."""
    return [die_name(*die) for die in dice_of({line.kind for line in lines}, npc=npc)]


def faces_thrown(side: SideResult) -> Mapping[str, int]:
    faces = (face for line in side.lines for face in line.faces)
    return dict(zip(dice_to_throw(side.lines, npc=side.npc), faces, strict=True))


def _library_character(sheet: Sheet, balance: int, lines: Sequence[LineView]) -> ardeur.Character:
    """The rules check every name that they are given, so they get only what bears on the bid."""

    def held(*kinds: LineKind) -> dict[str, int]:
        return {line.name: line.value for line in lines if line.kind in kinds}

    return ardeur.Character(
        sheet.name,
        npc=sheet.npc,
        ardeur=balance,
        themes=held(LineKind.THEME, LineKind.SECONDARY_THEME),
        traits=held(LineKind.TRAIT),
        tools=held(LineKind.TOOL),
        weaknesses=scores_of(sheet.items, "weakness"),
        patron=scores_of(sheet.items, "patron"),
    )
