"""Random commands, as someone looking at a view might give them: mostly sensible, often not.

They name things by what the view shows, so two tables that look alike get matching commands.
"""

from dataclasses import fields

from paravent.systems.ardeur import commands as ardeur
from paravent.systems.roll_under import commands as roll_under
from paravent.table import commands as shared
from paravent.table import scenario_commands as told
from paravent.table.commands import Adjust, PlayerCommand

NEW_NAMES = ["Aude", "brume", "Troll", "vexé", "gué", "", "nuit noire"]
RULES = ["several_contexts", "several_traits_and_tools", "open_bids", "typed_descriptions"]


class RandomCommands:
    """`guesses` are names to try although the view does not show them."""

    def __init__(self, random, view, results, guesses=()):
        self.random, self.view, self.results, self.guesses = random, view, results, guesses
        own = [each for each in view.characters if each.id in view.seat.characters]
        self.sheet = self.one(own if own and self.often() else view.characters)
        self.who = self.name([self.sheet] if self.sheet else [])

    def one(self, choices):
        return self.random.choice(list(choices)) if choices else None

    def often(self):
        return self.random.random() < 0.85

    def seldom(self):
        return not self.often()

    def maybe(self, value):
        return self.one([value, None])

    def name(self, things):
        if self.guesses and self.seldom():
            return self.one(self.guesses)
        return self.one([thing.name for thing in things]) or self.one(NEW_NAMES)

    def someone(self):
        return self.name(self.view.characters)

    def pending(self):
        return self.one([each.id for each in self.view.pending]) or "none"

    def command(self, *, reshaping=True):
        """Without `reshaping`, only play: no command that rewrites the table or its past."""
        play, reshape = self.ardeur() if self.view.system == "ardeur" else self.roll_under()
        entry = self.one(self.results) or "none"
        play += [
            shared.Cancel(action=self.pending()),
            shared.Narrate(text=self.one(NEW_NAMES), entry=self.maybe(entry)),
            shared.Note(entry=entry, text=self.one(NEW_NAMES), pin=self.seldom()),
            told.EditCounter(
                counter=self.name(self.counters()), character=self.maybe(self.who), by=-1
            ),
        ]
        choices = play + (reshape + self.edits(entry) if reshaping else [])
        timely = [command for command in choices if self.is_timely(command)]
        return self.one(timely if timely and self.often() else choices)

    def is_timely(self, command):
        if self.view.seat.role == "player" and not isinstance(command, PlayerCommand):
            return False
        match command:
            case ardeur.SpendMargin() | ardeur.TakeDrain() | ardeur.TakeWeakness():
                return bool(self.view.margins)
            case ardeur.Resolve(action=id):
                return any(id == each.id and is_ready(each) for each in self.view.pending)
            case ardeur.Withdraw():
                return bool(self.view.pending)
            case shared.Redo():
                return self.view.redo is not None
        return "none" not in fields_of(command).values()

    def counters(self):
        return [*self.view.counter_items, *(self.sheet.counter_items if self.sheet else ())]

    def edits(self, entry):
        lines = self.sheet.items if self.sheet else ()
        item, kind = self.name(lines), self.one([line.kind for line in lines]) or "consequence"
        new, value = self.one(NEW_NAMES), self.random.randint(0, 4)
        return [
            *[shared.Undo()] * 2,
            *[shared.Redo()] * 4,
            shared.Reveal(entry=entry),
            told.AddCounter(
                name=new, value=value, character=self.maybe(self.who), secret=self.seldom()
            ),
            self.one(
                [
                    told.RemoveCounter(counter=self.name(self.counters())),
                    told.HandOut(text=new, to=self.maybe((self.who,))),
                    told.ReadHandouts(),
                    Adjust(character=self.who, away=self.one([True, False])),
                    shared.EditCharacter(character=self.who, alias=new),
                    shared.EditCharacter(character=self.who, put_away=self.often()),
                    shared.Unmask(character=self.who),
                ]
            ),
            self.one([shared.EndSession(), shared.EditNotepad(text=new)]),
            shared.AddItem(character=self.who, kind=kind, name=new, value=value),
            shared.EditItem(character=self.who, item=item, name=self.maybe(new), value=value),
            shared.EditCharacter(
                character=self.who, shown=self.often() and self.one([True, False])
            ),
            self.one(
                [
                    shared.EditItem(character=self.who, item=item, known=self.often()),
                    shared.RemoveItem(character=self.who, item=item),
                    shared.RemoveCharacter(character=self.who),
                    shared.EditCharacter(character=self.who, npc=self.seldom()),
                    shared.EditCharacter(character=self.who, name=self.maybe(new), notes=new),
                ]
            ),
        ]

    def roll_under(self):
        attribute = self.name(self.sheet.items if self.sheet else ())
        subject = {"character": self.who, "attribute": attribute}
        advantage = self.seldom()
        dice = tuple(self.random.randint(1, 6) for _ in range(2 + advantage))
        how = {"advantage": advantage, "dice": dice}
        play = [
            *(roll_under.Roll(**subject, **how, visibility=v) for v in ("public", "private")),
            roll_under.Roll(**subject, **how, visibility=self.one(["public", "secret"])),
            *[roll_under.Roll(ask=self.pending(), **how)] * 2,
            roll_under.Roll(score=4, **how),
            roll_under.AskRoll(**subject, visibility=self.one(["public", "private"])),
            roll_under.AskRoll(characters=(self.who, self.someone()), attribute=attribute),
            shared.StartScene(title=self.one(NEW_NAMES)),
        ]
        joins = shared.AddCharacter(name=self.one(NEW_NAMES), npc=True, attributes={"Force": 3})
        changed = roll_under.AddCondition(**subject, name=self.one(NEW_NAMES), modifier=-1)
        return play, [joins, changed]

    def ardeur(self):
        action, margin = self.one(self.view.pending), self.one(self.view.margins)
        awaited = [side for side in action.sides if not side.ready] if action else []
        side = self.one(awaited or action.sides) if action else None
        new, number = self.one(NEW_NAMES), self.random.randint(0, 5)
        foe, context = self.someone(), self.name(self.view.context_items)
        about = {"action": action.id if action else "none"}
        duel = action and action.opponent
        ruling = {**about, "character": side.name if side else self.who}
        lines = (self.name(side.bid.lines),) if side and side.bid else ()
        facing = self.one([{"against": foe}, {"against": foe}, {"difficulty": number}])
        bid, reply = self.lines(self.who, facing.get("against")), self.lines(foe, self.who)
        secret = self.seldom()
        if secret:
            bid, reply = ardeur.BidLines(theme=bid.theme), ardeur.BidLines(theme=reply.theme)
        both = {"bid": bid, "opponent_bid": reply if "against" in facing else None}
        choice = self.one(["drain", "drain", "drain", "context", "boost", "skip"])
        play = [
            *[ardeur.Bid(character=self.who, against=facing.get("against"), **fields_of(bid))] * 3,
            *[ardeur.Bid(**ruling, **fields_of(self.lines(ruling["character"], None)))] * 3,
            *[ardeur.Resolve(**about, difficulty=None if duel else number)] * 10,
            *[ardeur.ActNow(character=self.who, secret=secret, **facing, **both)] * 6,
            ardeur.OpenAction(character=self.who, hidden=self.seldom(), secret=secret, **facing),
            ardeur.Withdraw(character=self.who),
            ardeur.Validate(**ruling, lines=lines),
            ardeur.Refuse(**ruling, lines=lines, theme=reply.theme if self.seldom() else None),
            ardeur.EditAction(**about, **facing),
            *[
                ardeur.SpendMargin(
                    choice=choice,
                    name=context if choice == "boost" else new,
                    character=self.name(margin.losers) if margin else None,
                )
            ]
            * 6,
            ardeur.TakeDrain(character=self.maybe(self.who)),
            *[ardeur.TakeWeakness(name=new)] * 2,
            ardeur.CauseTrouble(character=self.who, weakness=self.line(self.who, "weakness")),
            ardeur.Concede(character=self.who) if self.seldom() else ardeur.TakeDrain(),
            ardeur.AddContext(name=new, paid={self.who: 1} | ({foe: 1} if self.seldom() else {})),
            shared.StartScene(title=new, absent=(foe,) if self.seldom() else ()),
            ardeur.AddToContext(context=context, paid={self.who: 1}),
            ardeur.PassHand(to=self.maybe(foe), stop=self.seldom()),
            ardeur.EditAction(
                **ruling, **self.one([{"aura": number % 3 - 1}, {"displeasure": True}])
            ),
            ardeur.SpendXp(
                character=self.who,
                **self.one(
                    [
                        {"item": new, "new": "tool"},
                        {"item": self.line(self.who, "trait")},
                        {"item": "Medicina"},
                    ]
                ),
            ),
            ardeur.KeepWeaknesses(character=self.who),
        ]
        reshape = [
            *[Adjust(character=self.who, by=number - 2, out=self.maybe(self.seldom()))] * 2,
            ardeur.AddQuickNpc(name=new, level=3),
            self.one(
                [
                    ardeur.EndAdventure(xp=3, refill=self.often()),
                    shared.StartScene(title=new, cast=(foe,)),
                ]
            ),
            Adjust(character=foe, on_stage=self.often(), full_ardeur=self.maybe(number)),
            ardeur.SetRule(rule=self.one(RULES), value=self.one([True, False])),
            self.one(
                [
                    ardeur.EditContext(context=context, value=number),
                    ardeur.RemoveContext(context=context),
                    shared.StartScene(title=new, clear_contexts=True),
                ]
            ),
        ]
        return play, reshape

    def line(self, character, kind):
        sheets = [each for each in self.view.characters if each.name == character]
        return self.name([item for sheet in sheets for item in sheet.items if item.kind == kind])

    def lines(self, character, foe):
        def known(owner, kind, chance):
            name = self.line(owner, kind)
            return name if name not in NEW_NAMES and self.random.random() < chance else None

        def some(name):
            return (name,) if name else ()

        traits = some(known(character, "trait", 0.3))
        return ardeur.BidLines(
            fate=bool(traits) and self.random.random() < 0.4,
            supernatural=self.random.random() < 0.1,
            patron=bool(known(character, "patron", 0.2)),
            theme=known(character, "theme", 0.9),
            secondary_theme=known(character, "theme", 0.05),
            traits=traits,
            tools=some(known(character, "tool", 0.3)),
            contexts=some(self.one(self.view.contexts) if self.seldom() else None),
            exploit=known(foe, "weakness", 0.3) if foe else None,
            suffer=known(character, "weakness", 0.2),
            description="En garde !" if self.often() else "",
            spoken=True,
        )


def fields_of(record):
    """Not `asdict`, whose deep copies would take longer than the game."""
    return {each.name: getattr(record, each.name) for each in fields(record)}


def is_ready(action):
    return all(side.ready for side in action.sides)


def results_in(log):
    return [entry.id for entry in log if entry.kind in ("roll", "action")]
