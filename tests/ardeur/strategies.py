"""Random characters, and bids that the rules allow them."""

from dataclasses import replace
from functools import cache

from hypothesis import strategies as st

from paravent.ardeur import Bid, Character, Rules

table_rules = st.builds(
    Rules, several_contexts=st.booleans(), several_traits_and_tools=st.booleans()
)


# Hypothesis takes longer to check a new strategy than to draw from it, hence the caches.
@cache
def scores(stem, lowest=1, most=2):
    values = st.lists(st.integers(lowest, 4), max_size=most)
    return values.map(lambda drawn: {f"{stem} {i}": value for i, value in enumerate(drawn)})


@cache
def characters(name, ardeur=None):
    return st.builds(
        Character,
        st.just(name),
        npc=st.booleans(),
        ardeur=st.integers(0, 7) if ardeur is None else ardeur,
        themes=scores("theme", lowest=0, most=3),
        traits=scores("trait"),
        tools=scores("tool"),
        weaknesses=scores("weakness"),
    )


@cache
def orders(names):
    return st.permutations(names)


@st.composite
def bids(draw, who, opponent, rules):
    """A legal bid, which its character may not be able to afford."""

    def some(names, several=False):
        drawn = draw(orders(tuple(names)))
        return drawn[: draw(st.integers(0, len(drawn) if several else 1))]

    def one(names):
        return next(iter(some(names)), None)

    theme, contexts = one(who.themes), draw(scores("context"))
    used = some(contexts, rules.several_contexts)
    return Bid(
        who,
        theme,
        secondary_theme=one(set_aside(who.themes, theme)) if theme else None,
        traits=some(who.traits, who.npc or rules.several_traits_and_tools),
        tools=some(who.tools, rules.several_traits_and_tools),
        contexts={name: contexts[name] for name in used},
        free_contexts=some(used),
        exploit=one(opponent.weaknesses) if opponent else None,
        suffer=one(who.weaknesses),
        spoken=True,
    )


def set_aside(names, name):
    return [other for other in names if other != name]


def price(bid):
    singles = sum(name is not None for name in (bid.secondary_theme, bid.exploit))
    return singles + len(bid.traits) + len(bid.tools) + len(bid.contexts) - len(bid.free_contexts)


def funded(bid):
    ardeur = max(bid.character.ardeur, price(bid))
    return replace(bid, character=replace(bid.character, ardeur=ardeur))


@st.composite
def duels(draw):
    rules, one, other = draw(table_rules), draw(characters("Aude")), draw(characters("Brice"))
    return funded(draw(bids(one, other, rules))), funded(draw(bids(other, one, rules))), rules
