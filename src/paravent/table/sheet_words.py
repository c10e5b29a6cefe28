"""Changes to sheets and contexts, in words."""

from paravent.core.effects import Effect
from paravent.core.i18n import N_, _, signed
from paravent.table.characters import Item, ItemKind
from paravent.table.entries import ContextView, CounterChange, SheetChange, SheetEdit

_KINDS: dict[ItemKind, tuple[str, str]] = {
    "attribute": (N_("attribute"), N_("Attributes")),
    "consequence": (N_("consequence"), N_("Consequences")),
    "theme": (N_("theme"), N_("Themes")),
    "trait": (N_("trait"), N_("Traits")),
    "tool": (N_("tool"), N_("Tools")),
    "weakness": (N_("weakness"), N_("Weaknesses")),
    "patron": (N_("patron"), N_("Patron")),
}
_CHANGES: dict[SheetChange, str] = {
    "joined": N_("{character} joins the story"),
    "left": N_("{character} leaves the story"),
    "renamed": N_("{former} is now called {character}"),
    "notes": N_("The notes of {character} are edited"),
    "secret_notes": N_("The secret notes of {character} are edited"),
    "edited": N_("The sheet of {character} is edited"),
    "became_npc": N_("{character} becomes an NPC"),
    "became_pc": N_("{character} becomes a PC"),
    "shown": N_("The players now know of {character}"),
    "away": N_("{character} is away"),
    "back": N_("{character} is back"),
    "masked": N_("The alias of {character} is changed"),
    "hidden": N_("The players no longer see {character}"),
}


def kind_word(kind: ItemKind) -> str:
    return _(_KINDS[kind][0])


def kind_heading(kind: ItemKind) -> str:
    return _(_KINDS[kind][1])


def value_words(item: Item) -> str:
    """A line's value as a sheet writes it: bare for a score, signed for a bonus."""
    if item.kind == "consequence":
        return effect_words(item.effect) if item.effect else ""
    return str(item.value) if item.kind in ("attribute", "theme", "patron") else signed(item.value)


def effect_words(effect: Effect) -> str:
    """Such as "(Force −1, disadvantage)"."""
    change = [effect.attribute, effect.modifier and signed(effect.modifier)]
    modes = [_("advantage")] * effect.advantage + [_("disadvantage")] * effect.disadvantage
    parts = [" ".join(each for each in change if each), *modes]
    return f"({', '.join(filter(None, parts))})"


def counter_words(change: CounterChange) -> str:
    name = " · ".join(filter(None, (change.character, change.name)))
    if change.after is None:
        return _("End of the counter “{name}”", name=name)
    value = f"{change.after}/{change.maximum}" if change.maximum else change.after
    moved = "" if change.before in (None, change.after) else f"{change.before} → "
    return _("{subject}: {what}", subject=name, what=moved + str(value))


def item_words(item: Item) -> str:
    return f"{item.name} {value_words(item)}".strip()


def edit_words(edit: SheetEdit) -> str:
    old, new = edit.before, edit.after
    item = new or old
    if item is None:
        return _(_CHANGES[edit.change], character=edit.character, former=edit.former_name)
    about = {"character": edit.character, "kind": kind_word(item.kind), "item": item_words(item)}
    if edit.change == "kept" and old:
        return _(
            "{character} keeps {item}, raised with experience: the file gives {value}",
            value=value_words(old),
            **about,
        )
    if item.kind == "consequence":
        if new:
            return _(
                "Consequence for {character}: {note}",
                character=edit.character,
                note=item_words(new),
            )
        return _("{character} gets over “{name}”", character=edit.character, name=item.name)
    if new is None:
        return _("{character} loses {item} ({kind})", **about)
    if new.known and not (old and old.known):
        return _("A weakness of {character} is found out: {item}", **about)
    if old is None:
        return _("{character} gains {item} ({kind})", **about)
    if old.known and not new.known:
        return _("A weakness of {character} is secret again: {item}", **about)
    if (old.name, old.value) == (new.name, new.value):
        return _("{character}: {item} now has {n} experience", n=new.xp, **about)
    return _("{character}: {former} becomes {item} ({kind})", former=item_words(old), **about)


def context_edit_words(before: ContextView | None, after: ContextView | None) -> str:
    old, new = (f"{each.name} {signed(each.value)}" if each else "" for each in (before, after))
    if before and after:
        return _("The context {former} becomes {context}", former=old, context=new)
    if after:
        return _("New context: {context}", context=new)
    return _("End of the context {context}", context=old)
