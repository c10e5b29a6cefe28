"""The `paravent` command.

`commands` read what was typed and ask the rules. What they answer is one of the JSON `shapes`,
which `printers` lay out for people and `terminal` writes.
"""

from paravent.cli.app import main

__all__ = ["main"]
