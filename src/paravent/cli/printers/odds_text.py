"""The chances of the five outcomes, as bars beside their figures."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TypedDict

from paravent.cli.framework.terminal import Ink, Text
from paravent.cli.printers.layout import apart, columns, wrapped
from paravent.cli.printers.roll_text import COLOURS
from paravent.core.i18n import _
from paravent.roll_under import Mode, Outcome
from paravent.roll_under.odds_words import impossibilities, percent
from paravent.roll_under.terms import mode_word, outcome_word

Chances = Mapping[Outcome, Fraction]
Table = Mapping[Mode, Mapping[int, Chances]]

# Each outcome has its own texture, so that a bar reads without colour.
_FILLS = dict(zip(Outcome, "×░▒█★", strict=True))
_SUCCESSES = (Outcome.PARTIAL_SUCCESS, Outcome.FULL_SUCCESS, Outcome.CRITICAL_SUCCESS)


class AttributesShape(TypedDict):
    name: str
    attributes: dict[str, int]


class OddsShape(TypedDict):
    """The JSON of `paravent odds`."""

    odds: dict[str, dict[str, dict[str, str]]]  # by mode, score and outcome: "4/9"
    characters: list[AttributesShape]


def odds_lines(shape: OddsShape) -> Iterator[Text]:
    table = {
        Mode(mode): {
            int(score): {Outcome(outcome): Fraction(each) for outcome, each in chances.items()}
            for score, chances in scores.items()
        }
        for mode, scores in shape["odds"].items()
    }
    chart = _one_score if len(table[Mode.NORMAL]) == 1 else _every_score
    return apart(
        [
            *(chart(mode, scores) for mode, scores in table.items()),
            _impossible(table),
            _characters(shape["characters"], table),
        ]
    )


def _one_score(mode: Mode, scores: Mapping[int, Chances]) -> Iterator[Text]:
    [(score, chances)] = scores.items()
    yield [Ink(_("Attribute"), bold=True), Ink(f" {score}", bold=True), f" · {mode_word(mode)}"]
    rows: list[list[Text]] = [
        [
            outcome_word(outcome),
            _percent(chance),
            Ink(str(chance).rjust(7) if chance else " " * 7, dim=True),
            Ink(_FILLS[outcome] * _cells(chance, 40), COLOURS[outcome]),
        ]
        for outcome, chance in chances.items()
    ]
    yield from columns(rows, "<>><")


def _every_score(mode: Mode, scores: Mapping[int, Chances]) -> Iterator[Text]:
    yield Ink(mode_word(mode).capitalize(), bold=True)
    # Two lines of heading keep the columns narrow, and the second is the bars' legend.
    words = {outcome: outcome_word(outcome).rpartition(" ") for outcome in Outcome}
    rows: list[list[Text]] = [
        ["", *(Ink(words[o][0], COLOURS[o]) for o in Outcome), ""],
        ["", *(Ink(words[o][2], COLOURS[o]) for o in Outcome), ""],
        ["", *(Ink(_FILLS[o] * 3, COLOURS[o]) for o in Outcome), ""],
    ]
    for score, chances in scores.items():
        rows.append(
            [Ink(str(score), bold=True), *map(_percent, chances.values()), _bar(chances, 24)]
        )
    yield from columns(rows, ">>>>>><")


def _impossible(table: Table) -> Iterator[Text]:
    for sentence in impossibilities(table[Mode.NORMAL]):
        yield from wrapped(sentence)


def _characters(characters: list[AttributesShape], table: Table) -> Iterator[Text]:
    rows: list[list[Text]] = []
    for character in characters:
        if character["attributes"]:
            modes = (Ink(mode_word(mode), dim=True) for mode in table)
            rows += [[""] * 4, [Ink(character["name"], bold=True), *modes]]
        for name, score in character["attributes"].items():
            rows.append([f"  {name} {score}", *(_success(table[mode][score]) for mode in table)])
    if rows:
        yield Ink(_("Chances of at least a partial success"), bold=True)
        yield from columns(rows, "<<<<")


def _success(chances: Chances) -> Text:
    chance = sum((chances[outcome] for outcome in _SUCCESSES), Fraction())
    return [_bar(chances, 12), " ", _percent(chance)]


def _percent(chance: Fraction) -> str:
    return percent(chance, digits=2)


def _cells(chance: Fraction, length: int) -> int:
    """Whatever can happen shows, however seldom it does."""
    return max(round(chance * length), 1) if chance else 0


def _bar(chances: Chances, length: int) -> Text:
    cells = {outcome: _cells(chance, length) for outcome, chance in chances.items()}
    cells[max(cells, key=cells.__getitem__)] += length - sum(cells.values())
    return [Ink(_FILLS[outcome] * count, COLOURS[outcome]) for outcome, count in cells.items()]
