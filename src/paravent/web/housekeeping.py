"""The visitors' quotas, and the chores that a server does by itself."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

from paravent.core.refusal import Refusal
from paravent.service import Quotas, Service, background
from paravent.web.settings import Settings

_log = logging.getLogger("uvicorn.error")


def quotas_of(settings: Settings) -> Quotas:
    return Quotas(
        megabytes=settings.visitor_megabytes, rate=settings.visitor_rate, days=settings.visitor_days
    )


@asynccontextmanager
async def sweeping(service: Service) -> AsyncIterator[None]:
    chores = [
        # Each with its pause in seconds, and the pause after it has failed.
        (service.database.checkpoint, 2, 2),  # so that a copy of the file alone has the evening
        (service.back_up_if_due, 3, 60),
        (service.tables.sweep, 600, 600),
        (service.remove_abandoned_files, 600, 600),
    ]
    with background.running(*(partial(_repeat, *each) for each in chores)):
        yield
    with suppress(Refusal):
        await asyncio.to_thread(service.back_up_if_due, closing=True)


async def _repeat(chore: Callable[[], None], pause: float, after_failure: float) -> None:
    failing = False
    while True:
        try:
            await asyncio.to_thread(chore)
            failing = False
        except Refusal as refusal:
            if not failing and refusal.code.startswith("database"):
                _log.warning("%s", refusal)
            failing = True
        await asyncio.sleep(after_failure if failing else pause)
