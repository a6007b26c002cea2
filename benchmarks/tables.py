"""Results as Markdown tables. A figure that misses its target says so."""


def header(*more, ours="Belief Lab", peer="Peer"):
    print()
    row("Case", ours, peer, "Ratio", *more)
    print(f"|---|{'---:|' * (3 + len(more))}")


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def faster(case, ours, peer, target=0):
    """A speed-up that should reach ``target``."""
    ratio = peer.median / ours.median
    row(case, ours, peer, f"{ratio:,.1f}× faster{_missed(ratio < target, target)}")


def within(case, ours, peer, target=float("inf"), more=()):
    """A share of the peer's time that should stay within ``target``."""
    ratio = ours.median / peer.median
    row(case, ours, peer, f"{ratio:.2f}× the time{_missed(ratio > target, target)}", *more)


def megabytes(peak, target=float("inf")):
    return f"{peak:.0f} MB{_missed(peak > target, target)}"


def verdict(met):
    return "met" if met else "MISSED"


def _missed(is_missed, target):
    return f", which misses the target of {target}" if is_missed else ""
