"""The two systems, side by side. Below the doors, nothing else names both."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Discriminator

from paravent.core.sheets import System
from paravent.systems.ardeur.moves.bidding_moves import BidMove
from paravent.systems.ardeur.moves.ruling_moves import ResolveMove
from paravent.systems.ardeur.system import ARDEUR
from paravent.systems.ardeur.views import ArdeurView
from paravent.systems.roll_under.moves import RollMove
from paravent.systems.roll_under.system import ROLL_UNDER
from paravent.systems.roll_under.views import RollUnderView
from paravent.table.commands import BaseCommand
from paravent.table.moves import Move
from paravent.table.system import GameSystem

SYSTEMS: dict[System, GameSystem[Any]] = {"2d6": ROLL_UNDER, "ardeur": ARDEUR}
COMMANDS = tuple(ROLL_UNDER.handlers | ARDEUR.handlers)

View = Annotated[ArdeurView | RollUnderView, Discriminator("system")]
AnyMove = BidMove | ResolveMove | RollMove | Move
if TYPE_CHECKING:
    Command = BaseCommand
else:  # to parse one, pydantic needs them all
    Command = Annotated[reduce(or_, COMMANDS), Discriminator("type")]
