"""Rules A1 to A10 and A25 to A31: what a bid may hold, what it scores and what it costs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields

from paravent.ardeur.characters import Character
from paravent.ardeur.lines import DICE, Line, LineKind, cost_of, named_in
from paravent.ardeur.themes import check_not_a_group, inherited
from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.refusal import Refusal
from paravent.core.scores import Scores, spelt_in


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The table rules that bear on a bid. The defaults are those of the game's text."""

    several_contexts: bool = False
    several_traits_and_tools: bool = False
    typed_descriptions: bool = False

    def __post_init__(self) -> None:
        for rule in fields(self):
            limits.check_flag(rule.name, getattr(self, rule.name))


@dataclass(frozen=True, slots=True)
class Bid:
    """What one side puts into an action.

    `exploit` names a weakness of the opponent, and `suffer` one of the character's own.
    `free_contexts` names those of `contexts` that the character helped to buy and has not yet
    used. A trait or a tool needs a `description`, unless it was `spoken` aloud.

    `fate`, `supernatural`, `patron`, `displeasure` and `aura` (−1, 0 or 1) add the book's dice.

    Raises a `Refusal`: `unknown_name`, `out_of_range`, `duplicate_name`, `bad_value`, or
    `not_allowed` for a group in place of a theme.
    """

    character: Character
    theme: str | None = None
    _: KW_ONLY
    secondary_theme: str | None = None
    traits: Sequence[str] = ()
    tools: Sequence[str] = ()
    contexts: Mapping[str, int] = field(default_factory=dict)
    free_contexts: Sequence[str] = ()
    exploit: str | None = None
    suffer: str | None = None
    description: str = ""
    spoken: bool = False
    fate: bool = False
    supernatural: bool = False
    patron: bool = False
    displeasure: bool = False
    aura: int = 0

    def __post_init__(self) -> None:
        who = self.character
        if not isinstance(who, Character):
            raise limits.wrong_type("character", "Character", who)
        for flag in ("spoken", "fate", "supernatural", "patron", "displeasure"):
            limits.check_flag(flag, getattr(self, flag))
        limits.AURA.check(self.aura)
        object.__setattr__(self, "description", limits.check_text(self.description))
        object.__setattr__(self, "contexts", Scores("contexts", self.contexts, limits.CONTEXT))
        for key in ("theme", "secondary_theme"):
            if (theme := getattr(self, key)) is not None:
                object.__setattr__(self, key, _spelt_theme(who, theme))
        if self.suffer is not None:
            weakness = spelt_in(who.weaknesses, self.suffer, weaknesses_of(who.name))
            object.__setattr__(self, "suffer", weakness)
        self._spell_each("traits", who.traits, traits_of(who.name))
        self._spell_each("tools", who.tools, tools_of(who.name))
        self._spell_each("free_contexts", self.contexts, Phrase("the contexts"))

    def _spell_each(self, key: str, scores: Mapping[str, int], among: Phrase) -> None:
        names = getattr(self, key)
        if isinstance(names, str) or not isinstance(names, Sequence):
            raise limits.wrong_type(key, "list[str]", names)
        object.__setattr__(self, key, tuple(spelt_in(scores, name, among) for name in names))


def every_theme(character: Character) -> dict[str, int]:
    """Those of the sheet, then those that its groups give (A31)."""
    return {**character.themes, **inherited(character.themes)}


def _themes_with(character: Character, theme: object) -> Mapping[str, int]:
    """Spares working out the groups for a theme that the sheet lists."""
    listed = isinstance(theme, str) and theme in character.themes
    return character.themes if listed else every_theme(character)


def _spelt_theme(character: Character, theme: str) -> str:
    spelt = spelt_in(_themes_with(character, theme), theme, themes_of(character.name))
    check_not_a_group(spelt)
    return spelt


def themes_of(character: str) -> Phrase:
    return Phrase("the themes of {character}", character=character)


def traits_of(character: str) -> Phrase:
    return Phrase("the traits of {character}", character=character)


def tools_of(character: str) -> Phrase:
    return Phrase("the tools of {character}", character=character)


def weaknesses_of(character: str) -> Phrase:
    return Phrase("the weaknesses of {character}", character=character)


def allows_several(kind: LineKind, *, npc: bool, rules: Rules) -> bool:
    """A2 says one of each; A10 and the table rules loosen it."""
    match kind:
        case LineKind.TRAIT:
            return npc or rules.several_traits_and_tools
        case LineKind.TOOL:
            return rules.several_traits_and_tools
        case LineKind.CONTEXT:
            return rules.several_contexts
        case _:
            return False


def legal_lines(bid: Bid, opponent: Character | None, rules: Rules) -> tuple[Line, ...]:
    """The lines of a bid that breaks no rule, whatever ardeur its character has."""
    lines = tuple(lines_of(bid, opponent))
    _check_counts(bid, lines, rules)
    _check_description(bid, rules)
    if has_dice(bid):
        _check_dice(bid)
    return lines


def check_affordable(name: str, cost: int, available: int) -> None:
    """A3: there is no debt."""
    if cost > available:
        raise Refusal(
            "not_enough_ardeur",
            "This bid costs {cost} ardeur and {character} has {available} to spend: drop a bonus.",
            character=name,
            cost=cost,
            available=available,
        )


def has_dice(bid: Bid) -> bool:
    return bid.fate or bid.supernatural or bid.patron or bid.displeasure or bid.aura != 0


def lines_of(bid: Bid, opponent: Character | None) -> Iterator[Line]:
    """A die is worth 0 until it is thrown."""
    who = bid.character
    if (main := bid.theme) is not None:
        yield line_of(LineKind.THEME, main, _themes_with(who, main)[main])
    if (second := bid.secondary_theme) is not None:
        yield line_of(LineKind.SECONDARY_THEME, second, _themes_with(who, second)[second])
    for trait in bid.traits:
        yield line_of(LineKind.TRAIT, trait, who.traits[trait])
    for tool in bid.tools:
        yield line_of(LineKind.TOOL, tool, who.tools[tool])
    for context, value in bid.contexts.items():
        yield line_of(LineKind.CONTEXT, context, value, free=context in bid.free_contexts)
    if bid.exploit is not None:
        if opponent is None:
            raise no_opponent_to_exploit()
        weakness = spelt_in(opponent.weaknesses, bid.exploit, weaknesses_of(opponent.name))
        yield line_of(LineKind.EXPLOIT, weakness, -opponent.weaknesses[weakness])
    if bid.suffer is not None:
        yield line_of(LineKind.SUFFER, bid.suffer, who.weaknesses[bid.suffer])
    if has_dice(bid):
        yield from (line_of(kind, kind.value, 0) for kind in DICE if named_in(bid, kind))


def line_of(kind: LineKind, name: str, value: int, *, free: bool = False) -> Line:
    return Line(kind, name, value, cost_of(kind, free=free))


def die_refusal(kind: LineKind, name: str, *, npc: bool, has_patron: bool) -> Refusal | None:
    """Why that character can never have this die in a bid, if so (A25, A29)."""
    if npc and kind in (LineKind.FATE, LineKind.PATRON, LineKind.DISPLEASURE):
        return Refusal(
            "not_allowed",
            "{character} is an NPC, and only a PC has fate or a patron's die: leave it out.",
            character=name,
        )
    if not has_patron and kind in (LineKind.PATRON, LineKind.DISPLEASURE):
        return Refusal(
            "not_allowed",
            "{character} has no patron: add one to the sheet, or leave that die out.",
            character=name,
        )
    return None


def _check_dice(bid: Bid) -> None:
    who = bid.character
    for kind in (kind for kind in DICE if named_in(bid, kind)):
        if refusal := die_refusal(kind, who.name, npc=who.npc, has_patron=bool(who.patron)):
            raise refusal
    if bid.fate and not bid.traits:
        raise Refusal(
            "not_allowed", "Fate is thrown on a trait: add a trait to the bid, or leave fate out."
        )


def no_opponent_to_exploit() -> Refusal:
    return Refusal(
        "unknown_name", "Only an opponent's weakness can be exploited: name the opponent."
    )


def counted_twice(name: str) -> Refusal:
    return Refusal(
        "too_many_bonuses", "“{name}” cannot count twice in one bid: name it once.", name=name
    )


def too_many(what: Phrase, names: Sequence[str]) -> Refusal:
    return Refusal(
        "too_many_bonuses",
        "A bid has room for {what} and no more: choose among {names}.",
        what=what,
        names=tuple(names),
    )


def _check_counts(bid: Bid, lines: Sequence[Line], rules: Rules) -> None:
    if bid.theme is not None and bid.theme == bid.secondary_theme:
        raise counted_twice(bid.theme)
    for kind, span in (
        (LineKind.TRAIT, limits.TRAIT),
        (LineKind.TOOL, limits.TOOL),
        (LineKind.CONTEXT, limits.CONTEXT),
    ):
        names = [line.name for line in lines if line.kind is kind]
        if len(set(names)) < len(names):
            raise counted_twice(max(set(names), key=names.count))
        if len(names) > 1 and not allows_several(kind, npc=bid.character.npc, rules=rules):
            raise too_many(span.what, names)


def _check_description(bid: Bid, rules: Rules) -> None:
    """A4; an NPC's description counts as spoken (A10)."""
    featured = (*bid.traits, *bid.tools)
    if not featured or bid.character.npc or bid.description.strip():
        return
    if rules.typed_descriptions:
        raise Refusal(
            "description_required",
            "This table wants descriptions in writing: type how {character} uses {names}.",
            character=bid.character.name,
            names=featured,
        )
    if not bid.spoken:
        raise Refusal(
            "description_required",
            "Describe how {character} uses {names}, or mark the description as spoken aloud.",
            character=bid.character.name,
            names=featured,
        )
