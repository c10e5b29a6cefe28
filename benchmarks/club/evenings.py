"""The tables of the club, and what is played at them."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from pydantic import TypeAdapter

import paravent
from paravent.core.sheets import Sheets
from paravent.documents import read_sheet_file
from paravent.service import Service
from paravent.service.screens import RECENT
from paravent.systems.referee import Command
from paravent.table.commands import AddCharacter, StartScene

GM = 0
WORDS = "Je m’avance sur la glace, une main sur la corde, sans quitter l’autre rive des yeux."


@dataclass(frozen=True)
class Game:
    """What a table holds, and in the order of the seats what each player bids, if it is Ardeur."""

    sheets: Sheets
    players: dict[str, dict[str, object]]
    fifth_player: AddCharacter | None = None
    on_stage: tuple[str, ...] = ()


# Each bid takes back with a weakness the ardeur that it spends.
SMALL_ARDEUR = Game(
    read_sheet_file(Path(__file__).with_name("small.yaml")).sheets,
    {
        "Isaure": {"theme": "Pistage", "traits": ["oreille fine"], "suffer": "rancunière"},
        "Bastien": {"theme": "Escrime", "traits": ["panache"], "suffer": "vaniteux"},
        "Sœur Oriane": {"theme": "Remèdes", "tools": ["herbier"], "suffer": "ne sait pas mentir"},
        "Pépin": {"theme": "Larcin", "traits": ["doigts de fée"], "suffer": "gourmand"},
        "Gaël": {"theme": "Chasse", "traits": ["tenace"], "suffer": "bavard"},
    },
    AddCharacter(
        name="Gaël", themes={"Chasse": 3}, traits={"tenace": 2}, weaknesses={"bavard": -1}
    ),
)
SMALL_2D6 = Game(
    read_sheet_file(Path(paravent.__file__).with_name("examples") / "2d6.yaml").sheets,
    {name: {} for name in ("Anouk", "Célestin", "Margot la Pie", "Père Théodule", "Gaël")},
    AddCharacter(name="Gaël", attributes={"Vigueur": 3, "Adresse": 4, "Astuce": 2, "Aplomb": 3}),
)
SMALL = (SMALL_ARDEUR, SMALL_2D6)
REAL_SIZE = Game(
    read_sheet_file(Path(__file__).parents[2] / "tests/cases/sheets/abbaye.yaml").sheets,
    {
        "Aldric": {"theme": "Medicina", "traits": ["savant"], "suffer": "sentencieux"},
        "Renaud de Vaux-la-Pierre": {
            "theme": "Duel",
            "traits": ["tient parole"],
            "suffer": "dettes de jeu",
        },
        "Azalaïs": {"theme": "Chasse", "tools": ["collets"], "suffer": "superstitieuse"},
        "Perrin": {"theme": "Amour", "traits": ["leste"], "suffer": "vantard"},
        "Grosse Berthe": {"theme": "Bagarre", "traits": ["dure au mal"], "suffer": "soupe au lait"},
    },
    on_stage=("Routiers", "Le Noyé"),
)


@dataclass(frozen=True)
class Move:
    """Once a screen shows this move, it holds `sign` followed by the id of the answer."""

    seat: int
    command: dict[str, object]
    sign: str = "entry-"


Script = Generator[Move, str | None, None]
"""It is sent the id that its last move was answered with."""


@dataclass(frozen=True)
class Table:
    id: str
    game: Game
    cookies: list[str]  # the game master's, then five players'

    def script(self) -> Script:
        return (_ardeur if self.game.sheets.system == "ardeur" else _roll_under)(self.game)


def _roll_under(game: Game) -> Script:
    attributes = cycle(["Vigueur", "Adresse", "Astuce", "Aplomb"])
    for seat, name in cycle(enumerate(game.players, 1)):
        roll = {"type": "roll", "character": name, "attribute": next(attributes), "reason": WORDS}
        yield Move(seat, roll)


def _ardeur(game: Game) -> Script:
    for seat, (name, lines) in cycle(enumerate(game.players.items(), 1)):
        bid = {"type": "bid", "character": name, "description": WORDS, **lines}
        action = yield Move(seat, bid, sign="")
        yield Move(GM, {"type": "resolve", "action": action, "difficulty": 3})


def set_up(location: str, count: int, games: Sequence[Game] = SMALL) -> list[Table]:
    """The games in turn, played until a screen's log is full."""
    with closing(Service(location)) as service:
        return [_table(service, n, games[n % len(games)]) for n in range(count)]


_COMMAND = TypeAdapter(Command)


def _table(service: Service, number: int, game: Game) -> Table:
    gm = service.tables.create(f"Table {number}", game.sheets)
    service.play.do(gm, StartScene(title="Le gué", cast=game.on_stage))
    if game.fifth_player:
        service.play.do(gm, game.fifth_player)
    names, system = game.players, game.sheets.system
    cookies = [f"paravent-gm-{gm.table}={service.seats.link(gm).token}"]
    cookies += [f"paravent-seat-{gm.table}={service.seats.link(gm, each).token}" for each in names]
    table = Table(gm.table, game, cookies)
    script, answer = table.script(), None
    for _ in range(RECENT * 2 if system == "ardeur" else RECENT):  # a bid is not in the log
        answer = service.play.do(gm, _COMMAND.validate_python(script.send(answer).command)).id
    return table
