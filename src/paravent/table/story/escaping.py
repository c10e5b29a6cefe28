"""Users' text in Markdown, for a forum's as for Discord's."""

import re

_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_MARKUP = re.compile(
    r"""[\\`*_\[\]{}#|~$^<>@]  # anywhere in a line
    | &(?=[\w#]+;)             # an HTML entity
    | :(?=\S)                  # an :emoji: or a link
    | ^[-+=:]                  # a list, or a heading's underline
    """,
    re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def escaped(line: str) -> str:
    """One line that Markdown shows just as it was typed. Discord reads no HTML entities."""
    plain = _CONTROL.sub(lambda found: " " if found[0].isspace() else "�", line).strip()
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", plain))
