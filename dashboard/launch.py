"""The ``belief-lab`` command."""

import sys
from pathlib import Path

from streamlit import net_util
from streamlit.web import cli


def stay_offline() -> None:
    """Streamlit asks a web service for this machine's outside address, and no setting always stops it."""
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def main() -> None:
    """Start the dashboard from any folder, passing all flags to ``streamlit run``."""
    stay_offline()
    cli.main(["run", str(Path(__file__).with_name("app.py")), *sys.argv[1:]], prog_name="streamlit")
