"""The rules of 2d6."""

from paravent.core.i18n import _
from paravent.systems.roll_under.views import RollUnderView
from paravent.table.rules_aid import BOOK, OURS, TEXT, Aid, Rule


def rules_aid(_view: RollUnderView) -> Aid:
    return Aid(
        _sections(),
        _("These rules come from the game Augure. This aid is unofficial."),
        "https://www.grigsanarts.com/augure/regles-du-jeu/faire-une-action",
    )


def _sections() -> dict[str, list[Rule]]:
    return {
        _("Making a roll"): _rolling(),
        _("Advantage and disadvantage"): _modes(),
        _("On an expedition"): _expedition(),
    }


def _expedition() -> list[Rule]:
    return [
        Rule("D10", BOOK, _("Rations, gourds and torches are counted, and never rolled.")),
        Rule(
            "D11",
            BOOK,
            _("A condition, such as hunger, changes your rolls until it is removed."),
        ),
        Rule("D11", OURS, _("Changes add up, and a score stays from 1 to 6.")),
    ]


def _rolling() -> list[Rule]:
    return [
        Rule(
            "D1",
            TEXT,
            _(
                "Not sure that it will work? Throw two dice, and do not add them. Each one that"
                " shows your attribute or less is a hit."
            ),
        ),
        Rule(
            "D2",
            TEXT,
            _(
                "With two hits you succeed, and with none you fail. With one you succeed, but "
                "less well or at a price."
            ),
        ),
        Rule(
            "D3",
            TEXT,
            _(
                "Two ones bring a benefit on top of the success, and two sixes a complication "
                "on top of the failure."
            ),
        ),
        Rule("D7", OURS, _("Attributes go from 1 to 6, under whatever names you like.")),
        Rule("D8", OURS, _("You may throw real dice and enter their faces.")),
        Rule(
            "D9",
            OURS,
            _(
                "The GM makes up complications and benefits. They may stay on your sheet, but "
                "never change a number."
            ),
        ),
    ]


def _modes() -> list[Rule]:
    return [
        Rule(
            "D4",
            TEXT,
            _(
                "Helped, prepared or well placed, you have an advantage: throw three dice and "
                "set the highest aside."
            ),
        ),
        Rule(
            "D4",
            TEXT,
            _(
                "Rushed, opposed or badly placed, you have a disadvantage: throw three dice and"
                " set the lowest aside."
            ),
        ),
        Rule("D6", OURS, _("One cancels the other, and two of the same are no better than one.")),
        Rule(
            "D5",
            OURS,
            _(
                "Only the two dice that you keep can make a critical. Two sixes fail even with "
                "an attribute of 6."
            ),
        ),
    ]
