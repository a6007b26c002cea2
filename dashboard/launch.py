"""The ``belief-lab`` command."""

import sys
from pathlib import Path

from .internals import server


def main() -> None:
    """Start the dashboard from any folder, passing all flags to ``streamlit run``."""
    server.run(Path(__file__).with_name("app.py"), sys.argv[1:])
