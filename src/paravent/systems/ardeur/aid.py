"""The rules of Ardeur, as a table plays them."""

from paravent.core.i18n import _
from paravent.systems.ardeur.views import ArdeurView, RulesView
from paravent.table.rules_aid import BOOK, OURS, TEXT, Aid, Rule


def rules_aid(view: ArdeurView) -> Aid:
    return Aid(
        _sections(view.rules),
        _("Ardeur comes from Ars Chronica, a game by Imrryran. This aid is unofficial."),
        "https://guillaume-alvarez.github.io/ars-chronica/",
    )


def _sections(rules: RulesView) -> dict[str, list[Rule]]:
    return {
        _("Making a bid"): _bidding(rules),
        _("Who wins"): _winning(rules),
        _("After a duel"): _margins(),
        _("Ardeur and contexts"): _economy(),
        _("Dice, for those who want them"): _dice(),
        _("A scene of conflict"): _conflict(),
        _("After the adventure"): _experience(),
    }


def _bidding(rules: RulesView) -> list[Rule]:
    several = [
        Rule("A2", BOOK, text)
        for text, allowed in (
            (_("At this table, you may buy several contexts."), rules.several_contexts),
            (
                _("At this table, you may buy several traits and tools."),
                rules.several_traits_and_tools,
            ),
        )
        if allowed
    ]
    described = (
        _("At this table, that description must be typed.")
        if rules.typed_descriptions
        else _("Say that description aloud, or type it.")
    )
    return [
        Rule("A1", TEXT, _("Your score starts at the theme that suits the action, for free.")),
        Rule("A1", BOOK, _("If none does, start at 0.")),
        Rule(
            "A2",
            TEXT,
            _(
                "Add bonuses, one of each kind: a second theme, a trait, a tool, a context, a "
                "weakness of your opponent."
            ),
        ),
        *several,
        Rule("A3", TEXT, _("Each bonus adds all its value, and costs 1 ardeur.")),
        Rule("A3", BOOK, _("You pay even if you lose.")),
        Rule("A3", OURS, _("There is no credit, and nothing counts twice.")),
        Rule("A4", TEXT, _("Describe how your trait or tool comes into play.")),
        Rule("A4", OURS, described),
        Rule("A5", TEXT, _("The GM has the last word on traits and tools.")),
        Rule("A5", OURS, _("And on the rest of the bid: what is refused is not paid for.")),
        Rule("A6", TEXT, _("Exploit a weakness, and its owner gets your point of ardeur.")),
        Rule(
            "A7",
            TEXT,
            _("An ambush or a fine plan is worth nothing until the GM makes it a context."),
        ),
        Rule(
            "A8",
            BOOK,
            _("You may suffer a weakness of your own: −2 to the score earns you 2 ardeur."),
        ),
        Rule(
            "A9",
            OURS,
            _("Nobody can exploit it in that action, and the gain comes after you have paid."),
        ),
        Rule("A10", BOOK, _("An NPC may buy several traits.")),
        Rule(
            "A31",
            BOOK,
            _(
                "A group, such as Combat, gives its value to those of its six themes that you "
                "do not list."
            ),
        ),
    ]


def _winning(rules: RulesView) -> list[Rule]:
    return [
        Rule(
            "A11",
            TEXT,
            _("Against a difficulty, an opposition or an NPC, an equal score is enough for a PC."),
        ),
        Rule("A12", TEXT, _("Against another PC, you need a higher one.")),
        Rule(
            "Bids in a duel",
            BOOK,
            _("At this table, duels are bid in the open: whoever acts goes first."),
        )
        if rules.open_bids
        else Rule("Bids in a duel", OURS, _("In a duel, both bids stay hidden until the result.")),
        Rule(
            "A13",
            TEXT,
            _("If you fail, the other side succeeds. The gap between the scores is the margin."),
        ),
        Rule(
            "A14",
            TEXT,
            _(
                "Two PCs who tie both fail. Their score is the GM's margin, and may become a "
                "context."
            ),
        ),
        Rule(
            "A15", OURS, _("A group faces a foe one at a time. The GM settles a tie between NPCs.")
        ),
    ]


def _margins() -> list[Rule]:
    return [
        Rule(
            "A16",
            BOOK,
            _(
                "The winner picks one: drain the margin from the loser's ardeur, create a "
                "context worth the margin, or raise a context by 1."
            ),
        ),
        Rule("A16", BOOK, _("An opposition stands for someone: its margin is spent too.")),
        Rule("A17", BOOK, _("A PC may refuse a drain, and take a new weakness of that size.")),
        Rule(
            "A18",
            BOOK,
            _(
                "A PC who cannot cover a drain drops to 0, and is out for the scene. An NPC is "
                "out at 0."
            ),
        ),
        Rule("A19", OURS, _("A margin not spent by the end of the scene is lost.")),
        Rule("A19", OURS, _("A drain that was already chosen is taken.")),
    ]


def _economy() -> list[Rule]:
    return [
        Rule(
            "A20",
            BOOK,
            _("Ardeur has no ceiling, and never refills by itself."),
        ),
        Rule(
            "A20",
            BOOK,
            _(
                "Let a weakness get you into trouble, if the GM agrees, and gain its value. "
                "Concede and leave the scene, or sit out a whole one, and gain 1."
            ),
        ),
        Rule(
            "A21",
            BOOK,
            _(
                "Buy a context, alone or together: it is worth the ardeur paid, and each payer "
                "uses it once for free."
            ),
        ),
        Rule("A21", OURS, _("Others may pay in, until it is first used or the scene ends.")),
        Rule("A22", BOOK, _("Everyone knows a context, and it lasts until the GM ends it.")),
    ]


def _dice() -> list[Rule]:
    return [
        Rule(
            "A25",
            BOOK,
            _(
                "With a trait in your bid, you may add fate: a white die minus a black one. "
                "That trait gains 1 experience if you succeed."
            ),
        ),
        Rule("A25", OURS, _("It loses 1 otherwise, if it has any.")),
        Rule(
            "A26",
            BOOK,
            _(
                "A supernatural act throws those two dice, and must reach 7. Short of that it "
                "fails, and the GM may create a context worth what was missing."
            ),
        ),
        Rule("A27", OURS, _("What it faced then wins, by 0 if it had no lead.")),
        Rule(
            "A28",
            BOOK,
            _("Where a place has an aura, the GM adds a die to your score or takes one from it."),
        ),
        Rule(
            "A29",
            BOOK,
            _(
                "Call on your patron for one more die, as often in a session as its score. For "
                "each call, the GM may later take a die from you."
            ),
        ),
        Rule("A30", OURS, _("Dice cost no ardeur, and are thrown when the action is resolved.")),
    ]


def _conflict() -> list[Rule]:
    return [
        Rule(
            "A32",
            BOOK,
            _(
                "The GM says which NPCs are on stage. One that returns in a later scene has its"
                " full ardeur again."
            ),
        ),
        Rule("A33", BOOK, _("The hand goes round: act or pass, then say who has it next.")),
        Rule(
            "A34",
            BOOK,
            _(
                "The PCs win the scene when every NPC on stage is out, and lose it when they "
                "all are."
            ),
        ),
    ]


def _experience() -> list[Rule]:
    return [
        Rule(
            "A35",
            BOOK,
            _(
                "Each PC gains experience, and saves it on a theme, a trait, a tool or the "
                "patron: reaching N costs N. A new trait or tool costs 1."
            ),
        ),
        Rule("A35", OURS, _("A point can be taken back until the next scene starts.")),
        Rule("A38", OURS, _("A PC whose player is not there earns nothing.")),
        Rule(
            "A36",
            BOOK,
            _(
                "Of more than three weaknesses, keep three. "
                "The others become experience on those, which "
                "may worsen."
            ),
        ),
        Rule("A37", OURS, _("The GM may put every PC back to the starting ardeur.")),
    ]
