"""Where a page finds the images of its table."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_table: ContextVar[str] = ContextVar("table")


@contextmanager
def drawing(table: str) -> Iterator[None]:
    """So that no macro has to be handed the table's id on the way to a portrait."""
    token = _table.set(table)
    try:
        yield
    finally:
        _table.reset(token)


def image_url(id: str) -> str:
    return f"/api/v1/tables/{_table.get()}/images/{id}"
