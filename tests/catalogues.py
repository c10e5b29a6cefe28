"""What the source says in English, and what the French catalogues answer.

Run `python -m tests.catalogues` to list what is missing, ready to paste, and what is left over.
"""

import json
from functools import cache
from pathlib import Path

from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

PACKAGE = Path(__file__).parent.parent / "src" / "paravent"
KEYWORDS = {
    "_": None,
    "N_": None,
    "ngettext": (1, 2),
    "Phrase": None,
    "Forbidden": None,
    "Refusal": (2,),
}


@cache
def in_source():
    """Each English message, with the first file that says it."""
    methods = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
    options = {"**.html": {"silent": "false"}}
    found = {}
    for path, _line, message, *_rest in extract_from_dir(PACKAGE, methods, options, KEYWORDS):
        found.setdefault(message, path)
    return found


@cache
def in_french():
    """Every translation, with the name of its catalogue."""
    translations = []
    for path in sorted((PACKAGE / "locale" / "fr").glob("*.po")):
        with path.open("rb") as source:
            catalogue = read_po(source, locale="fr", abort_invalid=True)
        translations += [(path.name, message) for message in catalogue if message.id]
    return translations


def missing():
    known = {m.id for _name, m in in_french() if m.string and all(m.string) and not m.fuzzy}
    return {message: path for message, path in in_source().items() if message not in known}


def left_over():
    """click.po translates click's own messages, which are not in our source."""
    said = in_source()
    return [(name, m.id) for name, m in in_french() if m.id not in said and name != "click.po"]


if __name__ == "__main__":
    for message, path in missing().items():
        forms = [message] if isinstance(message, str) else message
        print(f"# {path}")
        for keyword, form in zip(("msgid", "msgid_plural"), forms, strict=False):
            print(keyword, json.dumps(form, ensure_ascii=False))
    for name, message in left_over():
        print(f"# left over in {name}: {message!r}")
