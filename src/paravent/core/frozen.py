"""The one way in which records, commands and views are declared."""

from dataclasses import dataclass, fields
from functools import cache
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, kw_only_default=True)
def frozen(cls: type[T]) -> type[T]:
    return dataclass(frozen=True, slots=True, kw_only=True)(cls)


def fields_of(instance: Any) -> dict[str, Any]:
    """The fields of a dataclass by name. Unlike `asdict`, it copies nothing."""
    return {name: getattr(instance, name) for name in _names(instance.__class__)}


@cache  # with 300 NPCs, `fields` alone would take a twentieth of a command
def _names(cls: Any) -> tuple[str, ...]:
    return tuple(field.name for field in fields(cls))
