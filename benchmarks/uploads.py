"""The server's memory after visitors have each uploaded a file of their own, seen its MDRL, and left.

`python -m benchmarks.uploads [VISITORS [MEGABYTES]]` takes eight visitors and 46 MB by default. A server that
passes the cap on memory, or a visit that passes the cap on time, ends the run.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import psutil

from benchmarks.tables import verdict
from tests.browser.rig import chromium, serve, settle

TARGET_MB, CAP_MB, CAP_SECONDS = 400, 2000, 180
FEATURES, CELL_BYTES = 1000, 19


def rows_of(megabytes):
    chance = np.random.default_rng(0)
    count = int(megabytes * 1e6 / FEATURES / CELL_BYTES)
    block = [",".join(f"{value:.16f}" for value in chance.random(FEATURES)) for _ in range(min(count, 500))]
    return "".join(f"{block[row % len(block)]},{'abc'[row % 3]}\n" for row in range(count))


def visit(browser, url, path):
    """Whether the file was loaded, and not refused."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{url}/data")
        settle(page)
        page.locator("input[type=file]").set_input_files(path)
        answer = page.get_by_text("The same numbers, from Python")
        refusal = page.get_by_test_id("stAlertContentError").or_(page.get_by_text("or smaller"))
        answer.or_(refusal).first.wait_for(state="attached", timeout=CAP_SECONDS * 1000)
        settle(page)
        return answer.count() > 0


def main(visitors=8, megabytes=46):
    rows, loaded = rows_of(megabytes), 0
    with serve() as (url, process), chromium() as browser, tempfile.TemporaryDirectory() as folder:
        server = psutil.Process(process.pid)
        visit(browser, url, Path(__file__).parents[1] / "dashboard" / "templates" / "classes.csv")
        before = server.memory_info().rss / 1e6
        for number in range(int(visitors)):
            path = Path(folder) / "table.csv"
            header = ",".join(f"feature {k} of {number}" for k in range(FEATURES))
            path.write_text(f"{header},class\n{rows}")
            loaded += visit(browser, url, path)
            gain = server.memory_info().rss / 1e6 - before
            print(f"  after visitor {number + 1}: {gain:+,.0f} MB", flush=True)
            if gain > CAP_MB:
                break
    print(f"{visitors:g} visitors with {megabytes:g} MB each, {loaded} loaded:", end=" ")
    print(f"{before:,.0f} MB, then {gain:+,.0f} MB", end=" ")
    print(f"(target {TARGET_MB}: {verdict(gain < TARGET_MB)})")


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
