import asyncio

from paravent.web.live.one_at_a_time import OneAtATime


def steps_of_two_commands(longest_turn, first_waits_for):
    """The first ends after `first_waits_for`, which is given an event that the second sets."""

    async def play():
        commands, second_began, steps = OneAtATime(longest_turn), asyncio.Event(), []

        async def first():
            async with commands.turn():
                await first_waits_for(second_began)
                steps.append("first ends")

        async def second():
            async with commands.turn():
                steps.append("second begins")
                second_began.set()

        await asyncio.wait_for(asyncio.gather(first(), second()), 60)
        return steps

    return asyncio.run(play())


def test_a_command_waits_for_the_one_before():
    steps = steps_of_two_commands(600, lambda _second_began: asyncio.sleep(0.01))

    assert steps == ["first ends", "second begins"]


def test_a_slow_command_stops_holding_up_the_next():
    assert steps_of_two_commands(0.01, asyncio.Event.wait) == ["second begins", "first ends"]
