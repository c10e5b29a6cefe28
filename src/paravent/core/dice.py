"""Fair six-sided dice."""

import os
from collections.abc import Sequence
from itertools import product
from typing import Protocol

from paravent.core.limits import wrong_type
from paravent.core.refusal import Refusal, excerpt

FACES = range(1, 7)

# 216 throws of three dice, or six copies of the 36 throws of two: one random byte picks either.
_FAIR_BYTES = 216
_THROWS = {2: tuple(product(FACES, repeat=2)) * 6, 3: tuple(product(FACES, repeat=3))}


class DiceSource(Protocol):
    """Where dice come from. A `random.Random` is one."""

    def randint(self, lowest: int, highest: int, /) -> int: ...


def throw(count: int) -> tuple[int, ...]:
    """Two or three dice from the operating system's generator."""
    while True:
        byte = os.urandom(1)[0]
        if byte < _FAIR_BYTES:  # wrapping the higher bytes round would favour low faces
            return _THROWS[count][byte]


def throw_from(source: DiceSource, count: int) -> tuple[int, ...]:
    if not hasattr(source, "randint"):
        raise wrong_type("source", "random.Random", source)
    return check_faces([source.randint(1, 6) for _ in range(count)])


def throw_any(count: int, source: DiceSource | None = None) -> tuple[int, ...]:
    from random import SystemRandom  # a plain roll starts sooner without it

    return throw_from(source or SystemRandom(), count)


def check_faces(dice: Sequence[int]) -> tuple[int, ...]:
    if not isinstance(dice, Sequence) or isinstance(dice, str | bytes):
        raise Refusal(
            "wrong_dice", "Dice are a list of faces, such as 5,1, not “{dice}”.", dice=excerpt(dice)
        )
    for face in dice:
        if type(face) is not int or face not in FACES:
            raise Refusal("wrong_dice", "A die shows 1 to 6, not “{face}”.", face=excerpt(face))
    return tuple(dice)
