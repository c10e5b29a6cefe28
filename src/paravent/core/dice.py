"""Fair six-sided dice."""

import os
from itertools import product
from typing import Protocol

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
