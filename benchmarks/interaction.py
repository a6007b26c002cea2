"""From a pointer event to the next paint of its answer, against the same picture in plain Streamlit."""

import os
import statistics
import tempfile
from pathlib import Path

from benchmarks import PRIVATE, faster, within
from dashboard import view
from tests.browser.rig import ROOT, STREAMLIT, chromium, move_to, press_at, serve, settle

SHARES = [0.15, 0.85, 0.55, 0.25, 0.75, 0.45, 0.95, 0.35, 0.65, 0.52, 0.2, 0.8, 0.58, 0.3, 0.9]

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


def timed(page, watch, act):
    page.evaluate(WATCH, watch)
    act()
    time = page.evaluate("() => Promise.race([painted, new Promise((_, fail) => setTimeout(fail, 20000))])")
    page.wait_for_timeout(500)
    return time


def drags(page, slider, watched):
    page.get_by_test_id(slider).wait_for()
    page.wait_for_timeout(1500)
    press_at(page, page.get_by_test_id(slider), 0.05)
    page.wait_for_timeout(500)
    watch = ["pointermove", f"[data-testid={watched}]", False]
    times = [timed(page, watch, lambda at=at: jump(page, page.get_by_test_id(slider), at)) for at in SHARES]
    page.mouse.up()
    return statistics.median(times)


def clicks(page, element, watch, down=None):
    times = []
    for across in SHARES:
        move_to(page, element, across, down or 1 - across)
        page.wait_for_timeout(300)
        times.append(timed(page, watch, lambda: (page.mouse.down(), page.mouse.up())))
    return statistics.median(times)


def plain(page, *flags):
    """The peer's slider, timed from its release, and its click."""
    command = [*STREAMLIT, str(ROOT / "benchmarks/peers/plain.py"), *PRIVATE, *flags]
    watch = ["pointerup", ".st-key-bars .gtitle", False]
    with (
        tempfile.TemporaryDirectory() as folder,
        serve(command, folder, {**os.environ, "PYTHONPATH": ROOT}) as (url, _),
    ):
        page.goto(url)
        page.wait_for_selector(watch[1])
        slider = clicks(page, page.locator("[data-testid=stSlider] [data-orientation]").last, watch, 0.5)
        page.goto(f"{url}/?clicks=1")
        page.wait_for_selector(watch[1])
        return slider, clicks(page, page.locator(".st-key-plane .nsewdrag"), watch)


def main():
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        with serve() as (url, _):
            dragged = {}
            for data in ("iris", "banana"):
                page.goto(f"{url}/?data={data}&c=1")  # one C for the whole map, which a drag then repaints too
                dragged["C", data] = drags(page, "c-slider", "intervals")
                page.goto(f"{url}/noise?data={data}")
                dragged["noise", data] = drags(page, "noise-slider", "noise-sentence")
            page.goto(url)
            settle(page)
            preview = clicks(page, page.get_by_test_id("plane"), ["pointerdown", "[data-testid=reason]", False])
            exact = clicks(page, page.get_by_test_id("plane"), ["pointerdown", "[data-testid=reason]", True])
        with tempfile.TemporaryDirectory() as folder:
            for slider, address, watched in [("c", "/?c=1", "intervals"), ("noise", "/noise", "noise-sentence")]:
                view(address).save(Path(folder, f"{slider}.html"))
                page.goto(Path(folder, f"{slider}.html").as_uri())
                dragged[slider, "file"] = drags(page, f"{slider}-slider", watched)
        for name, flags in [("default settings", []), ("postScriptGC off", ["--runner.postScriptGC", "false"])]:
            slider, click = plain(page, *flags)
            print(f"Peer with {name}:")
            faster("  slider to paint", dragged["C", "iris"], slider, 10)
            faster("  noise slider to paint", dragged["noise", "iris"], slider, 10)
            faster("  slider to paint, in a file", dragged["c", "file"], slider, 10)
            faster("  noise slider to paint, in a file", dragged["noise", "file"], slider, 10)
            faster("  click to new intervals", preview, click, 5)
            print(f"  click to Python's exact intervals: {exact * 1000:.0f} ms, {click / exact:.1f} times faster")
        for slider in ("C", "noise"):
            within(
                f"Dragging {slider} on Banana, against Iris", dragged[slider, "banana"], dragged[slider, "iris"], 1.5
            )


if __name__ == "__main__":
    main()
