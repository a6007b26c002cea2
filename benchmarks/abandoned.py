"""A visitor changes the seed six times on Banana's noise page, and leaves. How much of that work runs on?

The peers are one sweep that is waited for, and a visitor who has the server alone.
"""

import asyncio
import statistics
import time

import psutil

from benchmarks import within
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


async def change_seeds_and_leave(url, first_seed):
    async with arrive(url) as visitor:
        await visitor.open("noise", "data=banana")
        for seed in range(first_seed, first_seed + CHANGES):
            await visitor.ask("noise", f"data=banana&seed={seed}")
            await asyncio.sleep(PAUSE)


async def median_drag(visitor):
    times = []
    for _ in range(DRAGS):
        unseen_probe = [1 + time.monotonic() % 5, 1]
        times.append(await visitor.report({"probe": unseen_probe}))
        assert visitor.content, "The drag got no picture."
    return statistics.median(times)


async def measure(url, server):
    async with arrive(url) as patient:
        await patient.open("noise", "data=banana")
        before = cpu_seconds(server)
        await patient.open("noise", "data=banana&seed=99")
        one_sweep = cpu_seconds(server) - before
    await change_seeds_and_leave(url, first_seed=10)
    left_running = await cpu_until_idle(server)
    within("Server CPU after the visitor left, against one sweep", left_running, one_sweep, 0.5)

    async with arrive(url) as other:
        await other.open("", "")
        alone = await median_drag(other)
        await change_seeds_and_leave(url, first_seed=20)
        afterwards = await median_drag(other)
    within("Another visitor's drag just then, against a lone visitor's", afterwards, alone, 1.5)
    assert not patient.errors + other.errors, patient.errors + other.errors


def main():
    with serve() as (url, server):
        asyncio.run(measure(url, server))


if __name__ == "__main__":
    main()
