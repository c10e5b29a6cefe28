"""The `paravent` command.

`commands` read what was typed and ask the rules or, through a `sitting`, a stored table. The answer
is one of the JSON `shapes` or the service's own, which `printers` lay out for people and
`terminal` writes.
"""

from paravent.cli.app import main

__all__ = ["main"]
