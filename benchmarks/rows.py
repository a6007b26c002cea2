"""Rows: from a click to the paint of its card on 20,000 rows × 64, and from an address to Digits' first picture."""

import tempfile
import time
from itertools import count
from pathlib import Path

import pandas as pd
from sklearn.datasets import make_blobs

from benchmarks import parser, rounds, rows
from benchmarks.interaction import clicking, opened
from benchmarks.tables import row, verdict
from benchmarks.timing import measured
from core import Dataset, Mass
from dashboard import view
from tests.browser.rig import chromium, serve

CARD = "[data-testid=row-card]"


def click_on_many_rows(browser, n_rows, folder):
    X, y = make_blobs(n_rows, 64, centers=10, cluster_std=9, random_state=0)
    path = Path(folder, "rows.html")
    view("/rows?map=pca", Dataset(pd.DataFrame(X), Mass.from_labels(y))).save(path)
    page = opened(browser, path.as_uri())
    page.wait_for_selector(f"{CARD} h2", timeout=120_000)
    return clicking(page, page.get_by_test_id("rows-map"), ["pointerup", CARD, False])


def first_picture(browser, address, selector):
    """Each call is a new visitor, whose browser has cached nothing."""

    def visit():
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        start = time.perf_counter()
        page.goto(address(), wait_until="commit")
        page.wait_for_selector(selector, state="attached", timeout=120_000)
        seconds = time.perf_counter() - start
        page.close()
        return seconds

    return visit


def main():
    options = parser(__doc__, repeats=7).parse_args()
    n_rows, sizes = rows(20_000, options), count(8)
    row("Case", "Time", "Target")
    print("|---|---:|---:|")
    with chromium() as browser:
        with tempfile.TemporaryDirectory() as folder:
            [click] = measured([click_on_many_rows(browser, n_rows, folder)], rounds(options))
        row(f"A click paints its card, {n_rows:,} rows × 64", click, f"50 ms: {verdict(click.median < 0.05)}")
        with serve() as (url, _):
            visits = [
                first_picture(browser, lambda: f"{url}/rows?map=pca", f"{CARD} h2"),
                first_picture(browser, lambda: f"{url}/rows?map=pca&k={next(sizes)}", f"{CARD} h2"),
                first_picture(browser, lambda: url, "[data-testid=intervals] svg *"),
            ]
            warm, refitted, plane = measured(visits, rounds(options))
    row("Digits' first picture, on a warm server", warm, f"3 s: {verdict(warm.median < 3)}")
    row("The same with a model that is not yet fitted", refitted, "")
    row("The plane's first picture, to compare", plane, "")


if __name__ == "__main__":
    main()
