"""A browser that is a table's game master can hold a guest's seat too, in another tab.

Tabs share their cookies, so the address tells them apart: /t/… is the game master's whenever the
browser is, and /guest/t/… is the guest's. A page's own requests say which of the two it is.
"""

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

GUEST = "/guest"
PAGE_HEADER = "Paravent-Page"


class GuestTabs:
    """Serves each page of a table under `GUEST` too."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("path", "").startswith(f"{GUEST}/t/"):
            scope = {**scope, "path": scope["path"].removeprefix(GUEST), "guest_tab": True}
        await self._app(scope, receive, send)


def is_guest_tab(request: Request) -> bool:
    return (
        "guest_tab" in request.scope
        or request.scope["path"].startswith("/j/")
        or request.headers.get(PAGE_HEADER) == "guest"
    )
