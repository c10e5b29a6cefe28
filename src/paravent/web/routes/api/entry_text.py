"""The `text` that the API adds to an entry: worded for each caller, and never stored."""

from dataclasses import fields

from paravent.service import LogPage
from paravent.systems.referee import Answer
from paravent.table.entry_words import one_line
from paravent.table.views import Step

TEXT_SCHEMA = {
    "type": "string",
    "description": "The entry in one line, in the caller's language. An entry that is quoted, "
    "as a `target` or as a table's `undo` or `redo`, has none.",
}


def worded(answer: Answer) -> object:
    if isinstance(answer, Step):
        return answer
    return _fields(answer) | {"text": " ".join(one_line(answer).splitlines())}


def worded_page(page: LogPage) -> object:
    return _fields(page) | {"entries": [worded(entry) for entry in page.entries]}


def _fields(value: Answer | LogPage) -> dict[str, object]:
    return {field.name: getattr(value, field.name) for field in fields(value)}
