"""The rules on one sheet of paper, as a table plays them. docs/rules.md has them in full."""

from dataclasses import dataclass
from itertools import groupby

from paravent.core.i18n import _
from paravent.systems.ardeur.views import ArdeurView
from paravent.systems.referee import View
from paravent.wording.rules_aid import ardeur, roll_under
from paravent.wording.rules_aid.rules import BOOK, Origin, Rule

__all__ = ["BOOK", "rules_aid"]


@dataclass(frozen=True, slots=True)
class Aid:
    """`sections` are by heading. `address` is where the game itself can be read."""

    sections: dict[str, list[Rule]]
    credit: str
    address: str

    def paragraphs(self, heading: str) -> list[list[Rule]]:
        by_source = groupby(self.sections[heading], key=lambda rule: rule.source)
        return [list(clauses) for _source, clauses in by_source]

    @property
    def origins(self) -> list[Origin]:
        used = {rule.origin for rules in self.sections.values() for rule in rules}
        return [origin for origin in Origin if origin in used]


def rules_aid(table: View) -> Aid:
    """In the current language."""
    if isinstance(table, ArdeurView):
        return Aid(
            ardeur.sections(table.rules),
            _("Ardeur comes from Ars Chronica, a game by Imrryran. This aid is unofficial."),
            "https://guillaume-alvarez.github.io/ars-chronica/",
        )
    return Aid(
        roll_under.sections(),
        _("These rules come from the game Augure. This aid is unofficial."),
        "https://www.grigsanarts.com/augure/regles-du-jeu/faire-une-action",
    )
