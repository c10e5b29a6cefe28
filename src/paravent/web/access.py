"""Who is asking: a program's bearer token, or a browser's cookies.

A browser holds, for each table, a guest's seat or the game master's or both: see guest_tabs.py.
The host is the game master of every table.
"""

from contextlib import suppress
from ipaddress import ip_address, ip_network

from starlette.requests import Request
from starlette.responses import Response

from paravent.core.refusal import Forbidden, Refusal
from paravent.service.seats import Guest, StoredSeat, no_such_seat
from paravent.table.seat import Seat
from paravent.web.context import server_of
from paravent.web.guest_tabs import GUEST, PAGE_HEADER, is_guest_tab

HOST_COOKIE = "paravent-host"
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


def guest_cookie(table: str) -> str:
    return f"paravent-seat-{table}"


def gm_cookie(table: str) -> str:
    return f"paravent-gm-{table}"


def tables_in_cookies(request: Request) -> set[str]:
    prefixes = (guest_cookie(""), gm_cookie(""))
    return {name.rpartition("-")[2] for name in request.cookies if name.startswith(prefixes)}


def set_cookie(request: Request, response: Response, name: str, value: str) -> None:
    public_url = server_of(request).settings.public_url or ""
    secure = public_url.startswith("https:") or request.url.scheme == "https"
    response.set_cookie(
        name, value, max_age=_COOKIE_SECONDS, httponly=True, samesite="lax", secure=secure
    )


def check_own_page(request: Request) -> None:
    """Against CSRF: another site can have a browser send our cookies, but never this header."""
    if request.method not in ("GET", "HEAD") and PAGE_HEADER not in request.headers:
        raise Forbidden("This request did not come from Paravent's own page: reload the page.")


def seated(request: Request, table: str) -> StoredSeat:
    return _first_seat(request, table, _cookies(request, table))


def seat_of(request: Request, table: str) -> Seat:
    return seated(request, table).seat


def gm_of(request: Request, table: str) -> Seat:
    seat = seat_of(request, table)
    seat.must_be_gm()
    return seat


def seated_if_any(request: Request, table: str, *, as_gm: bool = False) -> StoredSeat | None:
    cookies = [gm_cookie(table), HOST_COOKIE] if as_gm else _cookies(request, table)
    try:
        return _first_seat(request, table, cookies) if _tokens(request, cookies) else None
    except Refusal as refusal:
        if refusal.code.startswith("database"):
            raise
        return None


def guests_path(request: Request, table: str) -> str:
    """Where this browser finds its guest's seat at that table."""
    return f"{GUEST if seated_if_any(request, table, as_gm=True) else ''}/t/{table}"


def is_host(request: Request) -> bool:
    return any(map(server_of(request).service.seats.is_host, _tokens(request, [HOST_COOKIE])))


def must_be_host(request: Request) -> None:
    if not is_host(request):
        server_of(request).service.seats.opened_by(next(iter(_tokens(request, [])), ""))
        raise Forbidden("Only the host of this server may do that.")


def address_of(request: Request) -> str:
    """For rate limits. One subscriber holds a whole IPv6 /64, so that counts as one address."""
    host = request.client.host if request.client else ""
    with suppress(ValueError):
        if (address := ip_address(host)).version == 6 and not getattr(address, "ipv4_mapped", None):
            return str(ip_network(f"{host}/64", strict=False))
    return host


def guest_of(request: Request, name: str | None = None) -> Guest:
    """Cookies count only from our own pages: no other site may change a seat that is held."""
    prefix = guest_cookie("")
    cookies = request.cookies if PAGE_HEADER in request.headers else {}
    tokens = {k.removeprefix(prefix): token for k, token in cookies.items() if k.startswith(prefix)}
    return Guest(key=request_key(request), tokens=tokens, name=name)


def request_key(request: Request) -> str | None:
    return request.headers.get("idempotency-key") or None


def _cookies(request: Request, table: str) -> list[str]:
    """The names of those that may seat this request, in the order in which they are tried."""
    guest, gm = [guest_cookie(table)], [gm_cookie(table), HOST_COOKIE]
    return guest + gm if is_guest_tab(request) else gm + guest


def _bearer(request: Request) -> str | None:
    scheme, _space, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def _tokens(request: Request, cookies: list[str]) -> list[str]:
    if (token := _bearer(request)) is not None:
        return [token]
    held = [request.cookies[name] for name in cookies if name in request.cookies]
    if held:
        check_own_page(request)
    return held


def _first_seat(request: Request, table: str, cookies: list[str]) -> StoredSeat:
    seats, why = server_of(request).service.seats, no_such_seat()
    tokens = _tokens(request, cookies)
    for token in tokens:
        try:
            found = seats.opened_by(token)
        except Refusal as refusal:
            if refusal.code != "unauthorized":
                raise
            if seats.is_host(token):
                return seats.hosts_seat(table)
            why = refusal
            continue
        if found.seat.table != table:
            raise Forbidden("This seat belongs to another table.")
        return found
    # Only a browser is told that the table is gone. A program gets 401 in every case.
    in_a_browser = _bearer(request) is None and (tokens or not request.url.path.startswith("/api/"))
    raise seats.why_no_seat(table) if in_a_browser else why
