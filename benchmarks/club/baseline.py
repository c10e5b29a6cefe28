"""The least that a live table could do: commit one row, and tell six streams.

It runs as a script, so that none of Paravent weighs on its memory.
"""

import asyncio
import socket
import sys
from collections import defaultdict
from collections.abc import AsyncIterator

import sqlalchemy as sql
import uvicorn
from fastapi import FastAPI, Request
from fastapi.responses import StreamingResponse

rows = sql.Table(
    "rows",
    sql.MetaData(),
    sql.Column("id", sql.Integer, primary_key=True),
    sql.Column("body", sql.Text),
)


def create_app(file: str) -> FastAPI:
    app, engine = FastAPI(), sql.create_engine(f"sqlite:///{file}")
    queues: dict[str, list[asyncio.Queue[str]]] = defaultdict(list)

    @sql.event.listens_for(engine, "connect")
    def be_as_durable_as_paravent(connection, _record) -> None:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")

    def commit(body: str) -> int:
        with engine.begin() as connection:
            return connection.execute(rows.insert(), {"body": body}).lastrowid

    @app.post("/api/v1/tables/{table}/commands")
    async def command(table: str, request: Request) -> dict[str, str]:
        id = await asyncio.to_thread(commit, (await request.body()).decode())
        for queue in queues[table]:
            queue.put_nowait(f"data: entry-{id}\n\n")
        return {"id": str(id)}

    @app.get("/t/{table}/live/play")
    async def follow(table: str) -> StreamingResponse:
        queues[table].append(queue := asyncio.Queue())

        async def events() -> AsyncIterator[str]:
            yield "data: hello\n\n"
            while True:
                yield await queue.get()

        return StreamingResponse(events(), media_type="text/event-stream")

    rows.create(engine)
    return app


if __name__ == "__main__":
    file, descriptor = sys.argv[1:]
    config = uvicorn.Config(create_app(file), log_level="warning", timeout_keep_alive=600)
    uvicorn.Server(config).run([socket.socket(fileno=int(descriptor))])
