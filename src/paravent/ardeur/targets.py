"""The two kinds of number that a bid can face (A11)."""

from dataclasses import dataclass

from paravent.core import limits


@dataclass(frozen=True, slots=True)
class Difficulty:
    """How hard the task is when nobody opposes it, from 0 to 11."""

    value: int

    def __post_init__(self) -> None:
        limits.DIFFICULTY.check(self.value)


@dataclass(frozen=True, slots=True)
class Opposition:
    """The score, from 0 to 99, of something that resists and has no sheet."""

    value: int

    def __post_init__(self) -> None:
        limits.OPPOSITION.check(self.value)
