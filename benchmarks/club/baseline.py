"""The least that a live table could do: commit one row, and answer six long polls.

It runs as a script, so that none of Paravent weighs on its memory.
"""

import asyncio
import socket
import sys
from collections import defaultdict
from contextlib import suppress

import sqlalchemy as sql
import uvicorn
from fastapi import FastAPI, Request
from fastapi.responses import HTMLResponse

PAGE = """<!doctype html><meta name="viewport" content="width=device-width"><main></main>
<script type="module">
  for (let version = ""; ; ) {
    const answer = await (await fetch(`${location.pathname}/live/play?poll=${version}`)).json();
    version = answer.version;
    document.querySelector("main").innerHTML =
      `<section id="${answer.regions}"><h2>Aldric réussit</h2><p>marge ${version}</p></section>`;
  }
</script>"""

rows = sql.Table(
    "rows",
    sql.MetaData(),
    sql.Column("id", sql.Integer, primary_key=True),
    sql.Column("body", sql.Text),
)


def create_app(file: str) -> FastAPI:
    app, engine = FastAPI(), sql.create_engine(f"sqlite:///{file}")
    latest: dict[str, int] = defaultdict(int)
    changed: dict[str, asyncio.Event] = defaultdict(asyncio.Event)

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
        latest[table] = id
        changed.pop(table, asyncio.Event()).set()
        return {"id": str(id)}

    @app.get("/t/{table}")
    async def page() -> HTMLResponse:
        return HTMLResponse(PAGE)

    @app.get("/t/{table}/live/play")
    async def follow(table: str, poll: str) -> dict[str, str]:
        if poll == str(latest[table]):
            with suppress(TimeoutError):
                async with asyncio.timeout(20):
                    await changed[table].wait()
        return {"version": str(latest[table]), "regions": f"entry-{latest[table]}"}

    rows.create(engine)
    return app


if __name__ == "__main__":
    file, descriptor = sys.argv[1:]
    config = uvicorn.Config(create_app(file), log_level="warning", timeout_keep_alive=600)
    uvicorn.Server(config).run([socket.socket(fileno=int(descriptor))])
