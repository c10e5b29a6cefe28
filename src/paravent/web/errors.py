"""A refusal as an HTTP answer."""

import logging

from starlette.responses import JSONResponse

from paravent.core.frozen import frozen
from paravent.core.i18n import _
from paravent.core.refusal import Code, Forbidden, Refusal

_STATUS: dict[Code, int] = {
    "unauthorized": 401,
    "not_found": 404,
    "duplicate_name": 409,
    "not_allowed": 409,
    "not_enough_ardeur": 409,
    "not_enough_experience": 409,
    "not_ready": 409,
    "nothing_to_do": 409,
    "out_of_date": 409,
    "too_large": 413,
    "too_many_requests": 429,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "2"}}

_log = logging.getLogger("uvicorn.error")


@frozen
class Problem:
    """`code` is the same in every language; `message` follows Accept-Language."""

    code: Code
    message: str


@frozen
class ErrorAnswer:
    error: Problem


def status_of(refusal: Refusal) -> int:
    if isinstance(refusal, Forbidden):
        return 403
    if refusal.code == "cannot_serve" and "retry_after" in refusal.parameters:
        return 503
    return 503 if refusal.code.startswith("database") else _STATUS.get(refusal.code, 422)


def message_of(refusal: Refusal) -> str:
    if not refusal.code.startswith("database"):
        return str(refusal)
    _log.error("%s", refusal)  # only the host may read where the database is
    if refusal.code == "database_full":
        return _(
            "The server's disk is full, and nothing was lost: ask its host to free some space."
        )
    if refusal.code == "database_corrupt":
        return _("The stored table is damaged: the host can restore a backup from the home page.")
    if refusal.code == "database_too_new":
        return _("This table was played with a newer Paravent: the host has to upgrade this one.")
    return _("The database is not answering, and nothing was lost: try again in a moment.")


def headers_of(refusal: Refusal) -> dict[str, str]:
    """A refusal that passes with time has the parameter `retry_after`, in seconds."""
    if seconds := refusal.parameters.get("retry_after"):
        return {"Retry-After": str(seconds)}
    return _HEADERS.get(status_of(refusal), {})


def error_response(refusal: Refusal) -> JSONResponse:
    status = status_of(refusal)
    body = {"error": {"code": refusal.code, "message": message_of(refusal)}}
    return JSONResponse(body, status, headers_of(refusal))
