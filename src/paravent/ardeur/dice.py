"""Rules A25 to A30: which dice a bid throws, and what they add."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import SystemRandom

from paravent.ardeur.lines import DICE, USAGES, Line, LineKind
from paravent.core.dice import DiceSource, check_faces, throw_from
from paravent.core.i18n import Phrase
from paravent.core.refusal import Refusal

SUPERNATURAL_SCORE = 7


def signs_of(kind: LineKind, kinds: Collection[LineKind], *, npc: bool) -> tuple[int, ...]:
    """The dice of one line among `kinds`. A26: the white and black are thrown once, by a PC."""
    if kind is LineKind.SUPERNATURAL and (npc or LineKind.FATE in kinds):
        return ()
    return USAGES[kind].signs


def dice_of(kinds: Collection[LineKind], *, npc: bool) -> list[tuple[LineKind, int]]:
    """Each die of a bid, with its sign, in the order in which faces are entered."""
    return [(k, sign) for k in DICE if k in kinds for sign in signs_of(k, kinds, npc=npc)]


def die_name(kind: LineKind, sign: int) -> str:
    """Fate and a supernatural act throw the same two dice. Any other die is its line's own."""
    if kind in (LineKind.FATE, LineKind.SUPERNATURAL):
        return "white" if sign > 0 else "black"
    return kind.value


def faces_for(
    count: int, entered: Sequence[int] | None, source: DiceSource | None
) -> Iterator[int]:
    if entered is None:
        return iter(throw_from(SystemRandom() if source is None else source, count))
    faces = check_faces(entered)
    if len(faces) != count:
        raise _wrong_count(count, len(faces))
    return iter(faces)


def thrown(lines: Sequence[Line], faces: Iterator[int], *, npc: bool) -> Iterator[Line]:
    """The lines, each die with its faces and their sum."""
    kinds = {line.kind for line in lines}
    for line in lines:
        if signs := signs_of(line.kind, kinds, npc=npc):
            shown = tuple(islice(faces, len(signs)))
            value = sum(sign * face for sign, face in zip(signs, shown, strict=True))
            line = replace(line, value=value, faces=shown)
        yield line


def mishap_of(score: int, *, supernatural: bool) -> int | None:
    """A26: a supernatural act that falls short fails, and leaves this much to the GM."""
    return SUPERNATURAL_SCORE - score if supernatural and score < SUPERNATURAL_SCORE else None


def _wrong_count(expected: int, given: int) -> Refusal:
    if not expected:
        return Refusal("wrong_dice", "This action throws no die: enter no faces.")
    return Refusal(
        "wrong_dice",
        "This action takes {expected}, not {given}: enter those thrown among white, black, patron, "
        "aura and displeasure, in that order, the actor's first.",
        expected=Phrase("one face") if expected == 1 else Phrase("{n} faces", n=expected),
        given=given,
    )
