"""What ``belief-lab`` does besides serving. Each command imports what it needs, so that the server starts quickly."""

import argparse
import logging
import sys
from pathlib import Path

COMMANDS = ("export", "check")


def _export(options: argparse.Namespace) -> int:
    from .hosts.file.views import view

    view(options.address).save(options.file)
    print(f"Wrote {options.file}. It opens in a browser, with no server and no network.")
    return 0


def _check(options: argparse.Namespace) -> int:
    from .lessons.check import check

    files, mistakes = check(Path(options.folder).expanduser())
    print(*mistakes, f"Lesson files checked: {files}. Mistakes: {len(mistakes)}.", sep="\n")
    return 1 if mistakes else 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="belief-lab")
    commands = parser.add_subparsers(required=True)
    export = commands.add_parser("export", description="Write a view as one live HTML file.")
    export.add_argument("address", help='a page\'s address, in quotes, such as "/noise?data=wine&level=50"')
    export.add_argument("file", help="the HTML file to write")
    export.set_defaults(run=_export)
    check = commands.add_parser("check", description="Name every mistake in your lessons, by file and step.")
    check.add_argument("folder", help="a folder of lesson files, or one file")
    check.set_defaults(run=_check)
    return parser


def run_command(arguments: list[str]) -> int:
    """Returns the exit status."""
    options = _parser().parse_args(arguments)
    from core import InputError

    try:
        return options.run(options)
    except InputError as refusal:
        print(refusal, file=sys.stderr)
    except Exception as fault:
        logging.getLogger("belief_lab").debug("The command failed", exc_info=True)
        print(f"Something went wrong in Belief Lab. The fault is ours, not yours: {fault!r}", file=sys.stderr)
    return 1
