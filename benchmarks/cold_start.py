"""From the command to the first chart in a browser with an empty cache, against a bare Streamlit page."""

import sys
import tempfile
import time
from functools import partial

from benchmarks import PRIVATE, parser, rounds
from benchmarks.tables import header, within
from benchmarks.timing import measured
from tests.browser.rig import DASHBOARD, ROOT, STREAMLIT, chromium, serve

PLANE = "[data-testid=intervals] svg rect"
STARTS = {
    "belief-lab": ([sys.executable, "-c", "from dashboard.launch import main; main()"], ROOT, PLANE),
    "streamlit run": (DASHBOARD, ROOT, PLANE),
    "peer": ([*STREAMLIT, str(ROOT / "benchmarks/peers/bare.py"), *PRIVATE], None, ".scatterlayer .point"),
}


def first_chart(browser, command, folder, drawn):
    with browser.new_context() as context, tempfile.TemporaryDirectory() as empty:
        page, start = context.new_page(), time.perf_counter()
        with serve(command, folder or empty) as (url, _):
            page.goto(url, wait_until="commit")
            page.wait_for_function("selector => document.querySelector(selector)", arg=drawn)
            return time.perf_counter() - start


def main():
    options = parser(__doc__, repeats=5).parse_args()
    with chromium() as browser:
        sides = [partial(first_chart, browser, *start) for start in STARTS.values()]
        times = dict(zip(STARTS, measured(sides, rounds(options)), strict=True))
    peer = times.pop("peer")
    header()
    for name, ours in times.items():
        within(f"`{name}`", ours, peer, 1.5)


if __name__ == "__main__":
    main()
