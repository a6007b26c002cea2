"""From a pointer event to the next paint of its answer, against the same picture in plain Streamlit."""

import os
import tempfile
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path

from benchmarks import PRIVATE, parser, rounds
from benchmarks.tables import faster, header, within
from benchmarks.timing import measured
from dashboard import view
from tests.browser.rig import ROOT, STREAMLIT, chromium, move_to, press_at, serve, settle

SHARES = [0.15, 0.85, 0.55, 0.25, 0.75, 0.45, 0.95, 0.35, 0.65, 0.52, 0.2, 0.8, 0.58, 0.3, 0.9]
REST_MS = 300  # what one gesture has set going ends before the next is timed
# Each slider's address and the text that it changes. With one C for the whole map, a drag repaints the map too.
SLIDERS = {"C": ("/?c=1", "c-slider", "intervals"), "noise": ("/noise?level=5", "noise-slider", "noise-sentence")}

# Resolves with the seconds from the last `type` event to the paint after the watched text has
# changed. With `exact`, it also waits for Python's answer to replace the grid's preview.
WATCH = """([type, selector, exact]) => {
    const read = () => document.querySelector(selector)?.textContent;
    const before = read();
    let start, asked = !exact;
    const mark = (event) => { start = event.timeStamp; };
    addEventListener(type, mark, true);
    window.painted = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            const busy = exact && document.querySelector(".lab[aria-busy]");
            asked ||= busy;
            if (!start || !asked || busy || [before, undefined].includes(read())) return;
            observer.disconnect();
            removeEventListener(type, mark, true);
            requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - start) / 1000)));
        });
        observer.observe(document.body, {subtree: true, childList: true, characterData: true, attributes: true});
    });
}"""


def jump(page, element, across, down=0.5):
    box = element.bounding_box()
    page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"])


def to_paint(page, watch, act):
    page.evaluate(WATCH, watch)
    act()
    time = page.evaluate("() => Promise.race([painted, new Promise((_, fail) => setTimeout(fail, 20000))])")
    page.wait_for_timeout(REST_MS)
    return time


def dragging(page, slider, watched):
    """Take hold of a slider. Each call of the result moves it, and returns the seconds to the paint."""
    element, shares = page.get_by_test_id(slider), cycle(SHARES)
    element.wait_for()
    page.wait_for_timeout(REST_MS)
    press_at(page, element, 0.05)
    page.wait_for_timeout(REST_MS)
    watch = ["pointermove", f"[data-testid={watched}]", False]
    return lambda: to_paint(page, watch, lambda: jump(page, element, next(shares)))


def clicking(page, element, watch, down=None):
    """Each call of the result clicks a new place, and returns the seconds to the paint."""
    shares = cycle(SHARES)

    def click():
        across = next(shares)
        move_to(page, element, across, down or 1 - across)
        page.wait_for_timeout(REST_MS)
        return to_paint(page, watch, lambda: (page.mouse.down(), page.mouse.up()))

    return click


def opened(browser, address):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(address)
    return page


def our_gestures(browser, url, folder):
    for name, (address, *parts) in SLIDERS.items():
        for data in ("iris", "banana"):
            page = opened(browser, f"{url}{address}&data={data}")
            settle(page)
            yield (name, data), dragging(page, *parts)
        path = Path(folder, f"{name}.html")
        view(address).save(path)
        yield (name, "file"), dragging(opened(browser, path.as_uri()), *parts)
    for name, exact in [("preview", False), ("exact", True)]:
        page = opened(browser, url)
        settle(page)
        yield name, clicking(page, page.get_by_test_id("plane"), ["pointerdown", "[data-testid=reason]", exact])


@contextmanager
def peer_gestures(browser, folder, *flags):
    """The peer's slider, timed from its release, and its click."""
    command = [*STREAMLIT, str(ROOT / "benchmarks/peers/plain.py"), *PRIVATE, *flags]
    watch = ["pointerup", ".st-key-bars .gtitle", False]
    with serve(command, folder, {**os.environ, "PYTHONPATH": ROOT}) as (url, _):
        sliding, clickable = opened(browser, url), opened(browser, f"{url}/?clicks=1")
        for page in (sliding, clickable):
            page.wait_for_selector(watch[1], timeout=120_000)
        yield (
            clicking(sliding, sliding.locator("[data-testid=stSlider] [data-orientation]").last, watch, 0.5),
            clicking(clickable, clickable.locator(".st-key-plane .nsewdrag"), watch),
        )


def show(times):
    header()
    for case, name in [("C slider", "C"), ("Noise slider", "noise")]:
        faster(f"{case} to paint", times[name, "iris"], times["slider"], 10)
        faster("The same in an exported file", times[name, "file"], times["slider"], 10)
    faster("Click to new intervals", times["preview"], times["click"], 5)
    faster("Click to Python's exact intervals", times["exact"], times["click"])
    header(peer="Peer without collection")
    faster("C slider to paint", times["C", "iris"], times["uncollected slider"], 10)
    faster("Click to new intervals", times["preview"], times["uncollected click"], 5)
    faster("Click to Python's exact intervals", times["exact"], times["uncollected click"])
    header(ours="Banana", peer="Iris")
    for case, name in [("C slider", "C"), ("Noise slider", "noise")]:
        within(f"{case} to paint", times[name, "banana"], times[name, "iris"], 1.5)


def main():
    options = parser(__doc__, repeats=11).parse_args()
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, serve() as (url, _), ExitStack() as peers:
        sides = dict(our_gestures(browser, url, folder))
        sides["slider"], sides["click"] = peers.enter_context(peer_gestures(browser, folder))
        uncollected = peer_gestures(browser, folder, "--runner.postScriptGC", "false")
        sides["uncollected slider"], sides["uncollected click"] = peers.enter_context(uncollected)
        show(dict(zip(sides, measured(sides.values(), rounds(options)), strict=True)))


if __name__ == "__main__":
    main()
