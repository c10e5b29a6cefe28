"""The visitors' quotas, and the sweep that deletes expired and abandoned tables."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from paravent.core.refusal import Refusal
from paravent.service import Quotas, Service
from paravent.web.settings import Settings

_SWEEP_SECONDS = 600


def quotas_of(settings: Settings) -> Quotas:
    return Quotas(
        megabytes=settings.visitor_megabytes, rate=settings.visitor_rate, days=settings.visitor_days
    )


@asynccontextmanager
async def sweeping(service: Service) -> AsyncIterator[None]:
    async def sweep_for_ever() -> None:
        while True:
            with suppress(Refusal):  # the database is away, or another process was quicker
                await asyncio.to_thread(service.tables.sweep)
            await asyncio.sleep(_SWEEP_SECONDS)

    task = asyncio.create_task(sweep_for_ever())
    yield
    task.cancel()
