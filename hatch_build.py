"""Compile the French catalogues: at each build, or by running this file in a checkout."""

import os
import re
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

FRENCH = Path(__file__).parent / "src" / "paravent" / "locale" / "fr"


def typeset(text: str) -> str:
    """Apply French typography, so that the catalogues can be typed on any keyboard."""
    return re.sub(r" (?=[:;!?»%](?:[^(]|$))|(?<=«) ", "\N{NO-BREAK SPACE}", text).replace("'", "’")


def compile_french() -> None:
    merged = Catalog(locale="fr", fuzzy=False)
    # Babel would give French a third form, for millions, which the catalogues do not have.
    merged.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n > 1);")]
    for path in sorted(FRENCH.glob("*.po")):
        with path.open("rb") as source:
            messages = [message for message in read_po(source, locale="fr") if message.id]
        for message in messages:
            forms = message.string or ""
            french = typeset(forms) if isinstance(forms, str) else [typeset(f) for f in forms]
            merged.add(message.id, french, context=message.context)
    target = FRENCH / "LC_MESSAGES" / "paravent.mo"
    target.parent.mkdir(exist_ok=True)
    draft = target.with_name(f"{os.getpid()}.mo")  # a running program never sees half a file
    with draft.open("wb") as output:
        write_mo(output, merged)
    draft.replace(target)


class CompileFrench(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_french()


if __name__ == "__main__":
    compile_french()
