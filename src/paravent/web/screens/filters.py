"""The templates' filters for a name or a short text."""

import re
from zlib import crc32

from paravent.table.characters import COLOURS

_BEFORE_INITIAL = re.compile(r"""^["“«( '’]*((les?|la|l|une?|the)[ '’]+(?=\S))?""", re.IGNORECASE)


def tied(text: str) -> str:
    """A number stays on the line of the word that it belongs to."""
    return re.sub(r" (?=\d)", "\N{NO-BREAK SPACE}", text)


def initial(name: str, two: bool = False) -> str:
    """“La crue” gives C. NPCs are many and get `two`: “Gros Benoît” is GB, and “Garde 2” G2."""
    bare = _BEFORE_INITIAL.sub("", name) or name
    later = [word[0] for word in bare.split()[1:] if word[0].isupper() or word[0].isdigit()]
    return bare[0].upper() + ((later[-1] if later else bare[1:2].lower()) if two else "")


def hue(name: str) -> int:
    """An NPC's colour. It comes from the name that this seat reads, so it gives no mask away."""
    return digest(name) % COLOURS


def digest(text: str) -> int:
    """For the id of an element that is about this text."""
    return crc32(text.encode(errors="replace"))
