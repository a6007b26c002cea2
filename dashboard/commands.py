"""What ``belief-lab`` does besides serving. Each command imports what it needs, so that the server starts quickly."""

import argparse
import io
import logging
import secrets
import sys
import tempfile
from pathlib import Path

COMMANDS = ("export", "check", "mark")
_ABOUT = """With no command, belief-lab starts the dashboard and opens it in your browser.
Any Streamlit setting can be a flag, such as:
  --server.port 8600        use another port
  --server.address 0.0.0.0  let phones and other computers connect
  --server.headless true    open no browser"""


def _export(options: argparse.Namespace) -> int:
    from .hosts.file.views import view

    view(options.address).save(options.file)
    print(f"Wrote {options.file}. It opens in a browser, with no server and no network.")
    return 0


def _check(options: argparse.Namespace) -> int:
    from dashboard.lesson_reader.check import check

    files, mistakes, warnings = check(Path(options.folder).expanduser())
    print(*warnings, *mistakes, f"Lesson files checked: {files}. Mistakes: {len(mistakes)}.", sep="\n")
    return 1 if mistakes else 0


def _mark(options: argparse.Namespace) -> int:
    from .marking import mark

    print(*mark(Path(options.folder).expanduser(), Path(options.file).expanduser()), sep="\n")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="belief-lab",
        usage="belief-lab [flags]\n       belief-lab COMMAND ...",
        description=_ABOUT,
        epilog="belief-lab COMMAND --help explains one command.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    commands = parser.add_subparsers(required=True, title="commands", metavar="COMMAND", prog="belief-lab")

    def command(name: str, about: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=about, description=about)

    export = command("export", "Write a view as one live HTML file.")
    export.add_argument("address", help='an address in quotes, such as "/noise?level=50" or "/lessons?only=1-mass"')
    export.add_argument("file", help="the HTML file to write")
    export.set_defaults(run=_export)
    check = command("check", "Name every mistake in your lessons, by file and step.")
    check.add_argument("folder", help="a folder of lesson files, or one file")
    check.set_defaults(run=_check)
    mark = command("mark", "Judge the students' downloads, and write one table of marks.")
    mark.add_argument("folder", help="the folder with the students' files")
    mark.add_argument("file", help="the CSV file to write")
    mark.set_defaults(run=_mark)
    return parser


def run_command(arguments: list[str]) -> int:
    """Returns the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # Windows' pipes and older consoles lack most letters
        sys.stdout.reconfigure(errors="backslashreplace")
    options = _parser().parse_args(arguments)
    from core import InputError

    log = logging.getLogger("belief_lab")
    log_file = Path(tempfile.gettempdir(), f"belief-lab-{secrets.token_hex(4)}.log")
    handler = logging.FileHandler(log_file, "x", encoding="utf-8", delay=True, errors="backslashreplace")
    log.addHandler(handler)  # the file is made with the first traceback
    try:
        return options.run(options)
    except InputError as refusal:
        print(refusal, file=sys.stderr)
    except Exception:
        log.exception("belief-lab %s failed", " ".join(arguments))
        print("Something went wrong in Belief Lab. The fault is ours, not yours.", file=sys.stderr)
    finally:
        log.removeHandler(handler)
        handler.close()
        if log_file.exists():
            print(f"To report the fault, send the log: {log_file}", file=sys.stderr)
    return 1
