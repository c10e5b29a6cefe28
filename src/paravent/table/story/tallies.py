"""What a whole log tells: where each NPC appeared, and how the dice fell."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from math import erfc, exp, pi, sqrt

from paravent.core.dice import FACES
from paravent.table.entries import LogEntry, ResultEntry, SceneEntry, SheetEntry, UnmaskEntry

_ENOUGH_DICE = 30  # five for each face, or the test below means nothing


def appearances(entries: Iterable[LogEntry]) -> dict[str, dict[str, str]]:
    """By character id: the titles of its scenes, by the id of their entry."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    scene = None
    for entry in (each for each in entries if not each.undone):
        present: Iterable[str] = ()
        match entry:
            case SceneEntry():
                scene, present = entry, entry.cast_ids
            case ResultEntry():
                present = entry.names
            case SheetEntry():
                present = (e.character_id for e in entry.edits if e.change in ("joined", "shown"))
            case UnmaskEntry():
                present = [entry.character_id]
        if scene:
            for id in present:
                found[id][scene.id] = scene.title
    return found


def tally(entries: Iterable[LogEntry]) -> Counter[int]:
    """The faces that Paravent threw, undone or not. Real dice are not its own."""
    return Counter(face for entry in entries for face in entry.thrown)


def chance_of_so_uneven(faces: Counter[int]) -> float | None:
    """How often fair dice fall as unevenly: Pearson's test, with 5 degrees of freedom."""
    if faces.total() < _ENOUGH_DICE:
        return None
    expected = Fraction(faces.total(), len(FACES))
    x = float(sum((faces[face] - expected) ** 2 / expected for face in FACES))
    return erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3)
