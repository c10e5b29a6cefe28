"""Numbers as they are typed. The rules judge them, so that a wrong one has their words."""

import re

from paravent.core.limits import Span
from paravent.core.refusal import Refusal, excerpt

_WHOLE = re.compile(r"[-+]?[0-9]{1,9}")


def whole_number(text: str, span: Span) -> int:
    return span.check(int(text) if _WHOLE.fullmatch(text.strip()) else text)


def faces(text: str) -> list[int]:
    """Real dice: 5,1 or, as some will type it, 5;1 or "5 1"."""
    typed = re.findall(r"[^,;\s]+", text)
    if not all(_WHOLE.fullmatch(face) for face in typed):
        raise Refusal(
            "wrong_dice", "Dice are a list of faces, such as 5,1, not “{dice}”.", dice=excerpt(text)
        )
    return [int(face) for face in typed]
