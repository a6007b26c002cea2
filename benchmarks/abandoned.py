"""A visitor changes the seed six times on Banana's noise page, and leaves. How much of that work runs on?

The peers are one sweep that is waited for, and a visitor who has the server alone.
"""

import asyncio
import statistics
import time
from itertools import count

import psutil

from benchmarks import parser, rounds
from benchmarks.tables import header, within
from benchmarks.timing import Times, alternate
from benchmarks.visitor import arrive
from tests.browser.rig import serve

CHANGES, PAUSE, DRAGS = 6, 0.3, 15


def cpu_seconds(server):
    times = psutil.Process(server.pid).cpu_times()
    return times.user + times.system


async def cpu_until_idle(server):
    """The processor time that the server uses from here until it rests for a second."""
    start = cpu_seconds(server)
    while True:
        before = cpu_seconds(server)
        await asyncio.sleep(1)
        if cpu_seconds(server) - before < 0.05:
            return before - start


async def change_seeds_and_leave(url, seeds):
    async with arrive(url) as visitor:
        await visitor.open("noise", "data=banana")
        for _ in range(CHANGES):
            await visitor.ask("noise", f"data=banana&seed={next(seeds)}")
            await asyncio.sleep(PAUSE)


async def median_drag(visitor):
    times = []
    for _ in range(DRAGS):
        unseen_probe = [1 + time.monotonic() % 5, 1]
        times.append(await visitor.report({"probe": unseen_probe}))
        assert visitor.content, "The drag got no picture."
    return statistics.median(times)


async def waited_for(url, server, seeds):
    """The processor time of one sweep, and a drag on the idle server."""
    async with arrive(url) as patient, arrive(url) as other:
        await other.open("", "")
        await patient.open("noise", "data=banana")
        before = cpu_seconds(server)
        await patient.open("noise", f"data=banana&seed={next(seeds)}")
        result = cpu_seconds(server) - before, await median_drag(other)
    assert not patient.errors + other.errors, patient.errors + other.errors
    return result


async def abandoned(url, server, seeds):
    """The processor time after a visitor has left, and a drag just after another has."""
    await change_seeds_and_leave(url, seeds)
    left_running = await cpu_until_idle(server)
    async with arrive(url) as other:
        await other.open("", "")
        await change_seeds_and_leave(url, seeds)
        drag = await median_drag(other)
    assert not other.errors, other.errors
    return left_running, drag


def main():
    options = parser(__doc__, repeats=3).parse_args()
    seeds = count(10)  # none comes twice, so no sweep is cached
    with serve() as (url, server):
        sides = [lambda side=side: asyncio.run(side(url, server, seeds)) for side in (waited_for, abandoned)]
        patient, gone = alternate(sides, rounds(options))
    one_sweep, alone = map(Times, zip(*patient, strict=True))
    left_running, afterwards = map(Times, zip(*gone, strict=True))
    header(ours="After leaving", peer="Peer")
    within("The server's processor time, against one sweep", left_running, one_sweep, 0.5)
    within("Another visitor's drag, against a lone visitor's", afterwards, alone, 1.5)


if __name__ == "__main__":
    main()
