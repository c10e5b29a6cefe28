"""What to say when the database will not do. A driver's words may hold a password: none is kept."""

import errno
import re
import sqlite3

from sqlalchemy import exc

from paravent.core.refusal import Refusal


def locked(place: str) -> Refusal:
    return Refusal(
        "database_locked",
        "The database {place} is busy or locked by another program: close that, then try again.",
        place=place,
    )


def read_only(place: str) -> Refusal:
    return Refusal(
        "database_read_only",
        "The database {place} cannot be written to: check its permissions and its folder's.",
        place=place,
    )


def full(place: str) -> Refusal:
    return Refusal(
        "database_full",
        "The disk of the database {place} is full or failing: free some space, then try again.",
        place=place,
    )


def corrupt(place: str) -> Refusal:
    return Refusal(
        "database_corrupt",
        "The database {place} is damaged, or is not Paravent's: restore a backup or use another.",
        place=place,
    )


def too_new(place: str) -> Refusal:
    return Refusal(
        "database_too_new",
        "The database {place} was written by a newer Paravent: upgrade this one.",
        place=place,
    )


def unreachable(place: str) -> Refusal:
    return Refusal(
        "database_unreachable",
        "The database {place} cannot be reached: check its address and credentials, "
        "and that it is running.",
        place=place,
    )


def no_rights(place: str) -> Refusal:
    return Refusal(
        "database_read_only",
        "The database {place} cannot be written to: connect as the role that owns its tables.",
        place=place,
    )


def not_unicode(place: str, encoding: str) -> Refusal:
    return Refusal(
        "bad_value",
        "The database {place} is in {encoding}, which cannot hold every name: create it in UTF8.",
        place=place,
        encoding=encoding,
    )


def _turned_away(place: str, reason: str) -> Refusal:
    return Refusal(
        "database_unreachable",
        "PostgreSQL refuses the connection to {place}: {reason}.",
        place=place,
        reason=reason,
    )


# The server's own words, in its language. Unlike the driver's, they never quote the address.
_SERVER_SAYS = re.compile(r"FATAL\s?:\s+(.+?)\.?$", re.MULTILINE)

_SQLITE = {
    sqlite3.SQLITE_BUSY: locked,
    sqlite3.SQLITE_LOCKED: locked,
    sqlite3.SQLITE_PROTOCOL: locked,
    sqlite3.SQLITE_READONLY: read_only,
    sqlite3.SQLITE_PERM: read_only,
    sqlite3.SQLITE_CANTOPEN: read_only,
    sqlite3.SQLITE_FULL: full,
    sqlite3.SQLITE_IOERR: full,
    sqlite3.SQLITE_CORRUPT: corrupt,
    sqlite3.SQLITE_NOTADB: corrupt,
}
_POSTGRES = {
    "55P03": locked,
    "40P01": locked,
    "25006": read_only,
    "42501": no_rights,
    "53100": full,
    "42P01": corrupt,
    "42703": corrupt,
    "XX001": corrupt,
    "XX002": corrupt,
}


def refusal_for(error: BaseException, place: str) -> Refusal | None:
    """None if the error is a bug in Paravent, so that it is not reported as a database's fault."""
    cause = error.orig if isinstance(error, exc.DBAPIError) else error
    if isinstance(cause, sqlite3.Error):
        fault = _SQLITE.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
        if fault is None and str(cause).startswith(("no such ", "Could not decode")):
            fault = corrupt
        return fault(place) if fault else None
    if fault := _POSTGRES.get(getattr(cause, "sqlstate", None) or ""):
        return fault(place)
    connecting = isinstance(error, exc.DBAPIError) and error.statement is None
    if connecting and (said := _SERVER_SAYS.search(str(cause))):
        return _turned_away(place, said[1])
    if connecting or isinstance(error, exc.OperationalError | exc.InterfaceError):
        return unreachable(place)
    if isinstance(error, exc.TimeoutError):
        return locked(place)
    if isinstance(error, OSError):
        return full(place) if error.errno in (errno.ENOSPC, errno.EDQUOT) else read_only(place)
    return None
