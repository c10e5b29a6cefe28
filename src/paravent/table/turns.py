"""What the table waits for, in words."""

from collections.abc import Sequence

from paravent.core.i18n import N_, _
from paravent.table.moves import Wait

_NEEDS = {
    "roll": N_("a roll"),
    "bid": N_("a bid"),
    "ruling": N_("a ruling"),
    "margin": N_("a margin to spend"),
    "drain": N_("a drain or a weakness to choose"),
    "trouble": N_("an offer of trouble"),
}


def key_of(wait: Wait) -> str:
    """The same for as long as the wait lasts, so that it is announced once."""
    return f"{wait.id}:{wait.kind}:{wait.character_id or 'gm'}"


def turn_words(alike: Sequence[Wait]) -> str:
    """For waits of one kind and one intent, such as a roll asked of several characters."""
    intent = alike[0].intent.strip()
    return f"{_awaited(alike)} — {intent}" if intent else _awaited(alike)


def own_turn(waits: Sequence[Wait]) -> dict[str, object]:
    """For static/turn.js. It has no intent, since a notification can show on a locked screen."""
    return {"title": _("Your turn"), "waits": {key_of(wait): _awaited([wait]) for wait in waits}}


def _awaited(alike: Sequence[Wait]) -> str:
    who = ", ".join(dict.fromkeys(wait.character or _("the GM") for wait in alike))
    if alike[0].kind == "hand":
        return _("{character} has the hand", character=who)
    return _("Waiting for {who}: {what}", who=who, what=_(_NEEDS[alike[0].kind]))
