"""Each benchmark times Belief Lab beside a peer in one run. Run one with `python -m benchmarks.NAME`."""

import statistics
import time

# For a peer's server, which does not read the dashboard's settings.
PRIVATE = ["--server.address", "localhost", "--browser.gatherUsageStats", "false"]


def seconds(work, repeats=5):
    """The median time of `work`."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def verdict(met):
    return "met" if met else "MISSED"


def faster(name, ours, peer, target):
    """Report a speed-up that should reach `target`."""
    ratio = peer / ours
    print(f"{name}: {ours * 1e3:,.1f} ms against {peer * 1e3:,.1f} ms, {ratio:.1f}× faster", end=" ")
    print(f"(target {target}: {verdict(ratio >= target)})", flush=True)


def within(name, ours, peer, target):
    """Report a slow-down that should stay within `target`."""
    ratio = ours / peer
    print(f"{name}: {ours * 1e3:,.1f} ms against {peer * 1e3:,.1f} ms, {ratio:.2f}× the time", end=" ")
    print(f"(target {target}: {verdict(ratio <= target)})", flush=True)
