"""Our defaults, beneath the user's own flags, environment variables and ``config.toml`` files.

They lie beside ``app.py``, the one place that ``streamlit run`` reads from any folder before it opens its port.
Streamlit ranks that file above the user's, so we take it off Streamlit's list and fill in what the user left unset.
"""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from streamlit import config

FILE = Path(__file__).resolve().parents[1] / ".streamlit" / "config.toml"
HIDE_WELCOME = "logger.hideWelcomeMessage"


@cache
def rank_last() -> None:
    """Make our file the weakest source, each time that Streamlit reads its configuration from here on."""
    all_files = config.get_config_files

    def users_files(file_name: str) -> list[str]:
        return [path for path in all_files(file_name) if Path(path).resolve() != FILE]

    config.get_config_files = users_files
    config.on_config_parsed(_fill_in, force_connect=True, lock=True)


def outranks_user() -> bool:
    """Whether Streamlit has read our file by itself, as it does under ``streamlit run``."""
    return any(set_by_file(key) for key in config.get_config_options())


def set_by_file(key: str) -> bool:
    return Path(config.get_where_defined(key)).resolve() == FILE


def read_again() -> None:
    """Resolve the configuration anew, with the same flags."""
    options = config.get_config_options()
    flags = {key: option.value for key, option in options.items() if option.where_defined == config._DEFINED_BY_FLAG}
    port = options["server.port"]  # a free one that Streamlit found is in no file or flag
    config._config_options = None  # or Streamlit would take the difference for an edit, and ask for a restart
    config.get_config_options(options_from_flags=flags)
    config._set_option("server.port", port.value, port.where_defined)


def _fill_in() -> None:
    ours = dict(_flatten(tomllib.loads(FILE.read_text(encoding="utf-8"))))
    del ours[HIDE_WELCOME]
    for key, value in ours.items():
        if not any(config.is_manually_set(setting) for setting in _overriding(key)):
            config._set_option(key, value, "Belief Lab's defaults")


def _overriding(key: str) -> list[str]:
    """The settings with which a user replaces ``key``. Our light and dark colours would hide their general ones."""
    section, _, name = key.rpartition(".")
    if section in ("theme.light", "theme.dark"):
        return [key, f"theme.{name}", "theme.base"]
    return [key]


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
