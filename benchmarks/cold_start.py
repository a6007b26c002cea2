"""From the command to the first chart in a browser with an empty cache, against a bare Streamlit page."""

import statistics
import sys
import tempfile
import time

from benchmarks import PRIVATE, within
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
    with chromium() as browser:
        rounds = [{name: first_chart(browser, *start) for name, start in STARTS.items()} for _ in range(7)]
    medians = {name: statistics.median(times[name] for times in rounds) for name in STARTS}
    peer = medians.pop("peer")
    for name, ours in medians.items():
        within(f"First chart after `{name}`", ours, peer, 1.5)


if __name__ == "__main__":
    main()
