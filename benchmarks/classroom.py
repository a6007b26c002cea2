"""Thirty visitors on one server, against a lone one. One of the thirty is a real browser.

Each acts every 2 to 4 seconds. Nine acts in ten end a drag on the plane or the noise page. The
tenth opens one of them with a K or a seed from 1 to 50, which the server may have to compute.
"""

import asyncio
import random
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import numpy as np
import psutil

from benchmarks import parser
from benchmarks.tables import header, verdict, within
from benchmarks.timing import Times
from benchmarks.visitor import arrive
from tests.browser.rig import chromium, serve, settle

VISITORS, WARMING_ACTS = 30, 30


async def visit(url, number, pause, goes_on):
    """One visitor's answer times by kind of act, and all that went wrong."""
    chance, times = random.Random(number), {"drag": [], "link": []}
    pin = [1 + number / 8, 1]  # sent only with a link: after that, the server has to keep it for this visitor
    async with arrive(url) as visitor:
        for act in count():
            await asyncio.sleep(chance.uniform(*pause))
            if not goes_on(act):
                return times, visitor.errors
            if act == 0 or chance.random() < 0.1:
                size = chance.randint(1, 50)
                link = chance.choice([("", f"k={size}&pins={pin[0]},{pin[1]}"), ("noise", f"seed={size}")])
                times["link"].append(await visitor.open(*link))
                continue
            if visitor.page == "noise":
                level = chance.randint(0, 100)
                times["drag"].append(await visitor.report({"level": level}))
                shown, own = visitor.content["level"], level
            else:
                probe = [chance.randint(0, 70) / 10, chance.randint(0, 30) / 10]
                times["drag"].append(await visitor.report({"probe": probe}))
                shown, own = [place["at"] for place in visitor.content["places"]], [probe, pin]
            if shown != own:
                visitor.errors.append(f"Visitor {number} was shown {shown} in place of {own}.")


def browse(url, end):
    """The real browser. Returns how often it clicked, and all that went wrong."""
    chance, errors = random.Random(0), []
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(f"{url}/?pins=2,2")
        for clicks in count():
            settle(page)
            if "pins=2,2" not in page.url.replace("%2C", ",") or page.get_by_test_id("stAlert").count():
                errors.append(f"The browser ended at {page.url}.")
            if time.monotonic() > end:
                return clicks, errors
            time.sleep(chance.uniform(2, 4))
            page.get_by_test_id("plane").click(position={"x": chance.uniform(50, 350), "y": chance.uniform(50, 300)})


async def crowd(url, server, end):
    async def memory():
        samples = []
        while time.monotonic() < end:
            samples.append(psutil.Process(server.pid).memory_info().rss / 1e6)
            await asyncio.sleep(1)
        return samples

    def goes_on(act):
        return act < 2 or time.monotonic() < end  # the first act is a link, so even a short run needs a second

    visits = [visit(url, number, (2, 4), goes_on) for number in range(1, VISITORS)]
    return await asyncio.gather(memory(), *visits)


def main():
    flags = parser(__doc__)
    flags.add_argument("--seconds", type=int, default=60, help="how long the class acts (default: %(default)s)")
    options = flags.parse_args()
    seconds, warming_acts = (8, 2) if options.smoke else (options.seconds, WARMING_ACTS)
    lone_acts = 3 * seconds // 2

    def warm(url):
        asyncio.run(visit(url, 99, (0, 0), lambda act: act < warming_acts))

    with serve() as (url, _):
        warm(url)
        lone, errors = asyncio.run(visit(url, 0, (0.2, 0.4), lambda act: act < lone_acts))
    with serve() as (url, server), ThreadPoolExecutor() as pool:
        warm(url)
        end = time.monotonic() + seconds
        real = pool.submit(browse, url, end)
        memory, *visits = asyncio.run(crowd(url, server, end))
        clicks, browser_errors = real.result()
    many = {kind: [t for times, _ in visits for t in times[kind]] for kind in lone}
    errors += browser_errors + [error for _, found in visits for error in found]
    print(f"{sum(map(len, many.values())):,} acts and {clicks} real clicks in {seconds} s, and {lone_acts} alone")
    print(f"Errors and crossed states: {len(errors)} ({verdict(not errors)})", *errors[:5], sep="\n  ")
    fifths = [part.mean() for part in np.array_split(memory, 5)]
    print(f"Server memory by fifth of the run: {', '.join(f'{mb:.0f}' for mb in fifths)} MB", end=" ")
    print(f"(target, under 3% growth in the last: {verdict(fifths[-1] < 1.03 * fifths[-2])})")
    header(ours="Thirty visitors", peer="A lone visitor")
    for name, kinds in [("a drag", ["drag"]), ("any act", ["drag", "link"])]:
        answers = [[t for kind in kinds for t in times[kind]] for times in (many, lone)]
        within(f"Answer to {name}", *map(Times, answers))
        within("Its 95th percentile", *(Times([np.percentile(times, 95)]) for times in answers), 5)


if __name__ == "__main__":
    main()
