"""Each benchmark measures Belief Lab beside a peer. `python -m benchmarks` runs all that measure speed."""

import argparse

# For a peer's server, which does not read the dashboard's settings.
PRIVATE = ["--server.address", "localhost", "--browser.gatherUsageStats", "false"]


def parser(description, repeats=None):
    """The flags that the speed benchmarks share."""
    flags = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    flags.add_argument("--smoke", action="store_true", help="only check that it runs: the figures mean nothing")
    if repeats:
        flags.add_argument("--repeats", type=int, default=repeats, help="timed rounds (default: %(default)s)")
    return flags


def rounds(options):
    return 1 if options.smoke else options.repeats


def rows(count, options):
    return count // 50 if options.smoke else count
