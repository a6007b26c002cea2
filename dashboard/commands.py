"""What ``belief-lab`` does besides serving. Each command imports what it needs, so that the server starts quickly."""

import argparse
import logging
import sys

COMMANDS = ("export",)


def _export(options: argparse.Namespace) -> int:
    from .hosts.file.views import view

    view(options.address).save(options.file)
    print(f"Wrote {options.file}. It opens in a browser, with no server and no network.")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="belief-lab")
    commands = parser.add_subparsers(required=True)
    export = commands.add_parser("export", description="Write a view as one live HTML file.")
    export.add_argument("address", help='a page\'s address, in quotes, such as "/noise?data=wine&level=50"')
    export.add_argument("file", help="the HTML file to write")
    export.set_defaults(run=_export)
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
