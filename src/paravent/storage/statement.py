"""The statements that every command runs, compiled once and handed straight to the driver.

Through SQLAlchemy's own `execute`, they would add a tenth to a command.
"""

from typing import Any, NamedTuple, cast

from sqlalchemy import ClauseElement, Connection, exc
from sqlalchemy.sql.compiler import SQLCompiler

Row = tuple[Any, ...]


class _Compiled(NamedTuple):
    sql: str
    constants: dict[str, Any]
    order: list[str] | None  # of the parameters, for a driver that takes them by position


class Statement:
    """No parameter may be a list. In its rows, SQLite's booleans are 0 and 1."""

    def __init__(self, clause: ClauseElement) -> None:
        self._clause = clause
        self._compiled: dict[str, _Compiled] = {}

    def run(self, connection: Connection, /, **values: object) -> list[Row]:
        dialect = connection.dialect
        if dialect.name not in self._compiled:
            made = cast("SQLCompiler", self._clause.compile(dialect=dialect))
            self._compiled[dialect.name] = _Compiled(str(made), made.params, made.positiontup)
        sql, constants, order = self._compiled[dialect.name]
        values = constants | values
        try:
            cursor = connection.connection.cursor()
            cursor.execute(sql, values if order is None else [values[name] for name in order])
            return list(cursor.fetchall()) if cursor.description else []
        except dialect.loaded_dbapi.Error as error:
            if dialect.is_disconnect(error, connection.connection, None):
                connection.invalidate()
            raise exc.DBAPIError.instance(sql, None, error, dialect.loaded_dbapi.Error) from None
