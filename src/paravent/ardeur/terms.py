"""The words of Ardeur, in the current language."""

from paravent.ardeur.lines import LineKind
from paravent.core.i18n import N_, _

_LINE_KINDS = {
    "theme": N_("theme"),
    "secondary_theme": N_("secondary theme"),
    "trait": N_("trait"),
    "tool": N_("tool"),
    "context": N_("context"),
    "exploit": N_("exploited weakness"),
    "suffer": N_("suffered weakness"),
    "fate": N_("fate"),
    "supernatural": N_("supernatural"),
    "patron": N_("patron"),
    "aura": N_("favourable aura"),
    "hostile_aura": N_("hostile aura"),
    "displeasure": N_("patron's displeasure"),
}


_DIFFICULTIES = {
    1: N_("obvious"),
    2: N_("child's play"),
    3: N_("routine"),
    5: N_("masterly"),
    7: N_("legendary"),
    11: N_("divine"),
}


def line_kind_word(kind: LineKind) -> str:
    return _(_LINE_KINDS[kind])


def difficulty_word(difficulty: int) -> str | None:
    """The book's label, for the six difficulties that have one."""
    return _(_DIFFICULTIES[difficulty]) if difficulty in _DIFFICULTIES else None
