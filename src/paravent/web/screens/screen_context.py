"""What a browser asked to see of a table, and what its screen is drawn from."""

from collections.abc import Mapping
from dataclasses import dataclass, fields

from paravent.core.frozen import frozen
from paravent.core.i18n import Language
from paravent.service import Service
from paravent.service.log_pages import LogPage
from paravent.service.relays import Fault, Kind
from paravent.service.screens import RECENT, ScreenData
from paravent.service.seats import Roster
from paravent.systems.referee import View
from paravent.table.entries import LogEntry
from paravent.table.handouts import HandoutView
from paravent.table.seat import Role, Seat
from paravent.table.state import Table
from paravent.web.guest_tabs import GUEST

TELEVISION = "/tv"
"""Under this prefix every page is a spectator's, whoever asks, and links only to such pages."""

GM_SCREENS = ("seats", "settings")


@dataclass(frozen=True, slots=True, kw_only=True)
class Screen:
    """What a browser asked to see. `character`, `action` and `page` are ids from its address.

    All is read as `seat`. On the television, and while the game master hides the secrets, that is
    a spectator and not the browser's `own_seat`: no template can show what it was never given.
    """

    name: str
    seat: Seat
    own_seat: Seat
    link: str | None = None  # the digest of the token that opened it
    television: bool
    hiding: bool
    language: Language
    character: str | None
    action: str | None
    page: str | None
    panel: str | None  # a part of the screen that is drawn only on request
    origins: tuple[str, ...]  # the addresses to put in an invitation, the best first
    hosted: bool  # at a public address, and not on someone's Wi-Fi
    tunnel_lost: bool
    can_be_gm: bool


@frozen
class ScreenContext:
    """`gm` says to draw the game master's controls. `role` is the browser's, whatever it hides."""

    screen: Screen
    table: View
    log: LogPage
    role: Role
    gm: bool
    roster: Roster | None
    history: list[tuple[str, str, LogEntry | None]]
    relay_faults: Mapping[Kind, Fault]
    pages: Table | None
    handouts: list[HandoutView]
    here: str
    live: bool

    def for_templates(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in fields(self)}


def context_of(
    service: Service, screen: Screen, data: ScreenData, *, live: bool = True
) -> ScreenContext:
    """`data` is that of the screen's `own_seat`."""
    view, log = data.view, data.log
    if screen.seat != screen.own_seat:
        view, log = service.play.view(screen.seat), service.play.log(screen.seat, limit=RECENT)
    gm = screen.seat.is_gm or (screen.hiding and screen.name in ("play", *GM_SCREENS))
    prefix = TELEVISION if screen.television else GUEST if screen.can_be_gm else ""
    return ScreenContext(
        screen=screen,
        table=view,
        log=log,
        role="spectator" if screen.television else data.view.seat.role,
        gm=gm,
        roster=data.roster if gm else None,
        history=_history(data.view, told=not screen.hiding) if gm else [],
        relay_faults=data.relay_faults if gm else {},
        pages=data.pages if screen.seat.is_gm else None,
        handouts=service.scenarios.handouts(screen.seat) if screen.name == "clues" else [],
        here=f"{prefix}/t/{view.id}",
        live=live,
    )


def _history(view: View, *, told: bool) -> list[tuple[str, str, LogEntry | None]]:
    """For undo and for redo: the command, the id of its entry and, if it may be `told`, that."""
    steps = (("undo", view.undo), ("redo", view.redo))
    return [(command, entry.id, entry if told else None) for command, entry in steps if entry]
