"""Lets pydantic read the systems' own records and entries, which this package must not import."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Annotated

from pydantic import Discriminator, GetCoreSchemaHandler
from pydantic_core import CoreSchema


class AnyOf:
    """In `Annotated[Base, AnyOf("kind")]`: any subclass of `Base` that sets its own `kind`.

    The subclasses are listed when a schema is built, so import `paravent.systems` before that.
    """

    def __init__(self, tag: str) -> None:
        self._tag = tag

    def __get_pydantic_core_schema__(self, base: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        union = reduce(or_, self.subclasses(base))
        return handler.generate_schema(Annotated[union, Discriminator(self._tag)])

    def subclasses(self, base: type) -> Iterator[type]:
        # To add slots, `dataclass` copies the class. The original lingers until it is collected.
        found: list[type] = base.__subclasses__()
        for subclass in (each for each in found if "__slots__" in vars(each)):
            if self._tag in subclass.__annotations__:
                yield subclass
            yield from self.subclasses(subclass)
