from dataclasses import asdict, fields, replace
from itertools import chain, combinations, product

from hypothesis import given, settings
from hypothesis import strategies as st

from paravent import Refusal
from paravent.ardeur import Bid, Character, Rules, resolve
from paravent.ardeur.prices import cheapest_by_difficulty
from paravent.core.sheets import ArdeurSheet, ArdeurSheets
from paravent.systems.ardeur.costs import prices_for
from paravent.systems.ardeur.state import Context, TableRules
from paravent.systems.memory import MemoryTable
from tests.ardeur.strategies import characters, scores, set_aside, table_rules


def subsets(names):
    return chain.from_iterable(combinations(names, size) for size in range(len(names) + 1))


def every_legal_side(who, theme, contexts, free, opponent, rules):
    """Every bid that could be written, with `resolve` alone to say which are allowed."""
    for second, traits, tools, used, exploit in product(
        [None, *set_aside(who.themes, theme)],
        subsets(who.traits),
        subsets(who.tools),
        subsets(contexts),
        [None, *opponent.weaknesses],
    ):
        bid = Bid(
            who,
            theme,
            secondary_theme=second,
            traits=traits,
            tools=tools,
            contexts={name: contexts[name] for name in used},
            free_contexts=[name for name in used if name in free],
            exploit=exploit,
            spoken=True,
        )
        try:
            yield resolve(bid, against=Bid(opponent), rules=rules).actor
        except Refusal:
            continue


def ladder(cast, theme, contexts, free, rules):
    """What a table that holds all this tells the first character."""
    kept = {each.name for each in fields(ArdeurSheet)} & {each.name for each in fields(Character)}
    sheets = tuple(ArdeurSheet(**{key: getattr(each, key) for key in kept}) for each in cast)
    table = MemoryTable(ArdeurSheets(characters=sheets, contexts=contexts))
    me, *others = table.view(table.gm).characters
    bought = (replace(c, free_for=(me.id,)) for c in table.state.all(Context) if c.name in free)
    table.state = table.state.holding(*bought, TableRules(**asdict(rules)))
    theme_id = next((item.id for item in me.items if item.name == theme), None)
    return prices_for(
        table.view(table.gm), me.id, theme_id, others[0].id if others else None
    ).ladder


@settings(max_examples=150)
@given(st.data(), characters("Aude"), characters("Brice"), scores("context"), table_rules)
def test_prices_are_those_that_trying_every_bid_finds(data, who, opponent, contexts, rules):
    theme = data.draw(st.sampled_from([*who.themes, None]))
    free = data.draw(st.sampled_from(list(subsets(contexts))))
    sides = list(every_legal_side(who, theme, contexts, free, opponent, rules))

    best = ladder([who, opponent], theme, contexts, free, rules)

    for price, reach in enumerate(best):
        assert reach.cost == price
        assert reach.score == max(side.score for side in sides if side.cost <= price)
        assert set(reach.lines) in [set(side.lines) for side in sides]
    assert best[-1].score == max(side.score for side in sides)
    for difficulty, reach in cheapest_by_difficulty(best).items():
        least = min((side.cost for side in sides if side.score >= difficulty), default=None)
        assert (reach.cost if reach else None) == least


def test_a_sheet_of_200_traits_is_priced_without_trying_every_bid():
    horde = Character("Horde", npc=True, ardeur=999, traits={f"bête {n}": 1 for n in range(200)})

    best = ladder([horde], None, {}, (), Rules())

    assert [reach.score for reach in best] == list(range(201))
