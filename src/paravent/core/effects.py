"""Rule D11: what a lasting state, such as hunger, does to a 2d6 character's rolls."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Effect:
    """It bears on one `attribute`, by name, or else on all of them."""

    modifier: int = 0
    attribute: str | None = None
    advantage: bool = False
    disadvantage: bool = False
