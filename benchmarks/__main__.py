"""Run the speed benchmarks in turn, each in its own process, and go on after one that fails."""

import subprocess
import sys
import time

from benchmarks import parser

SPEED = [
    "interaction",
    "rows",
    "cold_start",
    "room",
    "classroom",
    "abandoned",
    "library",
    "sweep",
    "ensemble",
    "mdrl",
    "refining",
    "evidential_knn",
    "reading",
    "answers",
]


def main():
    flags = parser(__doc__)
    flags.add_argument("names", nargs="*", default=SPEED, help=f"some of {', '.join(SPEED)} (default: all)")
    options, failed = flags.parse_args(), []
    for name in options.names:
        print(f"\n## {name}", flush=True)
        command = [sys.executable, "-m", f"benchmarks.{name}", *(["--smoke"] if options.smoke else [])]
        start = time.monotonic()
        if subprocess.run(command).returncode:
            failed.append(name)
        print(f"\n{name} ran for {time.monotonic() - start:.0f} s.", flush=True)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
