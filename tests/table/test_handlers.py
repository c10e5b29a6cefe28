from dataclasses import fields

from paravent.systems import COMMANDS
from paravent.table.commands import BaseCommand


def descendants(kind):
    return {each for child in kind.__subclasses__() for each in (child, *descendants(child))}


def test_every_command_has_a_handler():
    declared = [kind for kind in descendants(BaseCommand) if "__dataclass_fields__" in vars(kind)]

    types = {each.default for kind in declared for each in fields(kind) if each.name == "type"}

    assert types == {f.default for kind in COMMANDS for f in fields(kind) if f.name == "type"}
    assert len(types) == len(COMMANDS)
