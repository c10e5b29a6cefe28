"""An adventure as a file holds it, between the reader and a table."""

from dataclasses import dataclass, field
from hashlib import blake2b

from paravent.core.sheets import Sheets


@dataclass(frozen=True, kw_only=True)
class PageDraft:
    """`sheets` holds the page's NPCs, its contexts and its counters.

    It stands under the last page before it whose `level` is lower.
    """

    title: str
    level: int = 1
    text: str = ""
    sheets: Sheets


@dataclass(frozen=True, kw_only=True)
class Scenario:
    """The texts name the `images` by their ids, as `![](image:ID)`."""

    pages: tuple[PageDraft, ...]
    images: dict[str, bytes] = field(default_factory=dict)


def image_id(content: bytes) -> str:
    return blake2b(content, digest_size=12).hexdigest()
