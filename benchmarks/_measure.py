"""Timing that a busy machine disturbs as little as possible."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from timeit import timeit


@dataclass(frozen=True)
class Comparison:
    """Our time beside a peer's, in seconds, and the share of the peer's that we may take."""

    work: str
    peer: str
    ours: float
    theirs: float
    at_most: float

    @property
    def met(self) -> bool:
        return self.ours <= self.theirs * self.at_most

    def __str__(self) -> str:
        return (
            f"  {self.work}: {_duration(self.ours)}; {self.peer}: {_duration(self.theirs)}\n"
            f"    {self._ratio(self.ours / self.theirs)} (target: {self._ratio(self.at_most)})"
            f"{'' if self.met else '  MISSED'}"
        )

    def _ratio(self, share: float) -> str:
        return f"{1 / share:.1f} times faster" if self.at_most < 0.5 else f"{share:.2f} of its time"


def side_by_side(
    ours: Callable[[], object], theirs: Callable[[], object], *, rounds: int, calls: int = 1
) -> tuple[float, float]:
    """The median seconds of one call to each. They take turns, so that load falls on both."""
    ours(), theirs()  # imports and first-use set-up are not what is compared
    turns = [(timeit(ours, number=calls), timeit(theirs, number=calls)) for _ in range(rounds)]
    return median(turn[0] for turn in turns) / calls, median(turn[1] for turn in turns) / calls


def _duration(seconds: float) -> str:
    for unit, scale in (("s", 1), ("ms", 1e3)):
        if seconds * scale >= 1:
            return f"{seconds * scale:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"
