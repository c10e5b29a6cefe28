"""What each difficulty costs one character, or what each price buys two."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from paravent.ardeur import Line
from paravent.ardeur.prices import cheapest_by_difficulty
from paravent.ardeur.terms import difficulty_word
from paravent.cli.framework.terminal import Ink, Text
from paravent.cli.printers.layout import columns, unbroken
from paravent.core.i18n import _, signed
from paravent.systems.ardeur.costs import Prices, needed_for, step


def costs_lines(actor: Prices, opponent: Prices | None) -> Iterator[Text]:
    yield _title(actor)
    if opponent:
        yield _title(opponent)
    yield ""
    yield from _side_by_side(actor, opponent) if opponent else _by_difficulty(actor)


def _title(side: Prices) -> Text:
    theme = f"{side.theme.name} {side.theme.value}" if side.theme else _("no theme")
    name, ardeur = side.character.name, side.character.ardeur
    return [Ink(name, bold=True), f" · {theme} · ", _("{n} ardeur", n=ardeur)]


def _by_difficulty(side: Prices) -> Iterator[Text]:
    rows = [_headings(_("Difficulty"), _("Ardeur"), _("Bonuses"))]
    for difficulty, reach in cheapest_by_difficulty(side.ladder).items():
        label: Text = [f"{difficulty:>2} ", Ink(difficulty_word(difficulty) or "", dim=True)]
        if reach is None:
            rows.append([label, Ink("—", dim=True), Ink(_("out of reach"), dim=True)])
        else:
            needed = _listed(needed_for(difficulty, reach)) or Ink(_("no bonus needed"), dim=True)
            rows.append([label, Ink(str(reach.cost), bold=True), needed])
    return columns(rows, "<>~")


def _side_by_side(actor: Prices, opponent: Prices) -> Iterator[Text]:
    rows = [_headings(_("Ardeur"), actor.character.name, opponent.character.name)]
    steps = zip_longest(_steps(actor), _steps(opponent), fillvalue="")
    rows += [[str(price), *cells] for price, cells in enumerate(steps)]
    yield from columns(rows, "><<")
    yield ""
    yield Ink(_("The best score at each price, with the bonus that the last point buys."), dim=True)


def _steps(side: Prices) -> Iterator[Text]:
    for price, reach in enumerate(side.ladder):
        change, given_up = map(_listed, step(side.ladder, price))
        if given_up:
            change = _("{bonus}, in place of {other}", bonus=change, other=given_up)
        yield [Ink(f"{reach.score:>2}", bold=True), "  ", change]


def _headings(*words: str) -> list[Text]:
    return [Ink(word, dim=True) for word in words]


def _listed(lines: Sequence[Line]) -> str:
    return ", ".join(unbroken(f"{line.name} {signed(line.value)}") for line in lines)
