"""The ``belief-lab`` command."""

import sys
from pathlib import Path

from .commands import COMMANDS, run_command


def main() -> None:
    """Run a command, or else start the dashboard from any folder, passing all flags to ``streamlit run``."""
    arguments = sys.argv[1:]
    if arguments and arguments[0] in COMMANDS:
        sys.exit(run_command(arguments))
    if {"-h", "--help"} & set(arguments):
        sys.exit(run_command(["--help"]))
    from .streamlit_internals import server  # the commands need no Streamlit

    server.run(Path(__file__).with_name("app.py"), arguments)
