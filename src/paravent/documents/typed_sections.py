"""A text's lines, read again in the light of the label or the heading that stands over them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from paravent.documents import vocabulary as words
from paravent.documents.lists import read_entry
from paravent.documents.typed_lines import TextLine
from paravent.documents.vocabulary import LISTS, TEXTS, Key

_SHOWN = (*LISTS, Key.ARDEUR, Key.NOTES)  # what a player would read
_SCORES_WITHIN = 6  # lines of a name


def under_labels(lines: Sequence[TextLine]) -> list[TextLine]:
    return _with_prose_unscored(_with_npcs_marked(_with_entries_read(lines)))


def _with_npcs_marked(lines: list[TextLine]) -> list[TextLine]:
    """A name with scores is an NPC's under a heading such as "Réservé au MJ", or within one."""
    level = 0
    for index, line in enumerate(lines):
        level = 0 if 0 < line.heading <= level else level
        name, secret = line.as_name[0] if line.heading else "", heads_a_secret(line)
        level = level or (line.heading if secret else 0)
        if not (level and line.could_be_name) or (secret and words.marks_secret(f"{name}:")):
            continue
        near = lines[index + 1 : index + _SCORES_WITHIN]
        own = takewhile(lambda below: below.key or not (below.heading or below.bold), near)
        apart = line.heading or line.bold or (line.opens and line.is_proper_name)
        if apart and any(map(_is_surely_a_stat, own)):
            lines[index] = replace(line, text=f"{name if secret and name else line.text} (PNJ)")
    return lines


def _is_surely_a_stat(line: TextLine) -> bool:
    usual = any(words.is_usual_score(item.name) for item in line.items)
    return line.key in LISTS or line.key is Key.ARDEUR or usual


def _with_prose_unscored(lines: Sequence[TextLine]) -> list[TextLine]:
    """Under "Secret" or "Histoire", a line that ends on a number is no score."""
    read, label = [], None
    for line in lines:
        if label and label.heading:
            resumes = line.key in LISTS and (label.key is Key.NOTES or line.heading > 0)
            is_npc = line.could_be_name and bool(line.as_name[2])
            ended = resumes or is_npc or 0 < line.heading <= label.heading
        else:
            ended = bool(line.key or line.heading or (line.opens and not line.bullet))
        label = None if ended else label
        if label and label.heading and label.key is not Key.NOTES and line.key in _SHOWN:
            line = replace(line, key=None)
        if label and not line.key and not (line.heading and label.key is Key.NOTES):
            secret = label.key is not Key.NOTES
            line = replace(line, items=()) if secret or len(line.items) < 2 else line
            line = replace(line, heading=0, bullet=True) if secret and label.heading else line
        elif (line.key in TEXTS and not line.rest) or heads_a_secret(line):
            label = line
        read.append(line)
    return read


def _with_entries_read(lines: Sequence[TextLine]) -> list[TextLine]:
    """Under "Traits", a line with a score is a trait, however long its name or its description."""
    read, listed = list[TextLine](), False
    for line in lines:
        if line.key or line.heading:
            listed = line.key in LISTS and not line.rest
        elif line.opens and not (line.bullet or line.bold) and not (read and read[-1].key):
            listed = False
        elif listed and (line.label or not line.items[1:]) and (entry := read_entry(line.text)):
            line = replace(line, label="", items=(entry,))
        read.append(line)
    return read


def heads_a_secret(line: TextLine) -> bool:
    """Such as "## Lourd secret", or "Ce que sait le MJ :"."""
    bare = line.heading or line.bold or line.text.endswith(":")
    return bool(bare) and words.marks_secret(f"{line.text.rstrip(' :')}:")
