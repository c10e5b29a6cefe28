"""A request's body that is too large to hold in memory."""

from asyncio import to_thread
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.requests import Request

from paravent.web.bodies import chunks
from paravent.web.context import server_of


@asynccontextmanager
async def uploaded(request: Request, limit: int) -> AsyncIterator[Path]:
    """The body as a file, which lasts as long as the block."""
    service = server_of(request).service
    with service.scratch() as folder:
        with service.database.explaining(), (path := folder / "upload").open("wb") as file:
            async for chunk in chunks(request, limit):
                await to_thread(file.write, chunk)
        yield path
