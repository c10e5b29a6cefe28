import asyncio

from paravent.service import background


def test_a_loop_that_fails_is_logged_starts_again_and_ends_with_its_block(monkeypatch, caplog):
    monkeypatch.setattr(background, "FIRST_PAUSE", 0)
    faults = [OSError("first"), KeyError("second")]

    async def serve():
        working = asyncio.Queue()

        async def loop():
            if faults:
                raise faults.pop(0)
            working.put_nowait(asyncio.current_task())
            await asyncio.Event().wait()

        with background.running(loop):
            task = await working.get()
        await asyncio.wait([task])
        return task

    assert asyncio.run(serve()).cancelled()
    assert [record.exc_info[0] for record in caplog.records] == [OSError, KeyError]
