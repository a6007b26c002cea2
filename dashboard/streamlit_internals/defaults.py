"""Applies the top-level ``.streamlit/config.toml`` in any folder, beneath the user's flags, variables and files."""

import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from streamlit import config

_DASHBOARD = Path(__file__).resolve().parents[1]
_IN_WHEEL = _DASHBOARD / "config.toml"
_FILE = _IN_WHEEL if _IN_WHEEL.exists() else _DASHBOARD.parent / ".streamlit" / "config.toml"
_OUR_FILES = (_FILE, _DASHBOARD / ".streamlit" / "config.toml")


def apply() -> None:
    """Streamlit may have read our files by itself, and then it has ranked them above the user's."""
    users: dict[str, Any] = {}
    for file in map(Path, config.get_config_files("config.toml")):
        if file.resolve() not in _OUR_FILES:
            with suppress(FileNotFoundError, NotADirectoryError, tomllib.TOMLDecodeError):  # Streamlit reports bad TOML
                users.update(_read(file))
    for key, value in [*_read(_FILE), ("logger.hideWelcomeMessage", False)]:
        if not _is_set_by_user(key):
            config._set_option(key, users.get(key, None if _hides_users_colour(key) else value), str(_FILE))


def _is_set_by_user(key: str) -> bool:
    return config.is_manually_set(key) and Path(config.get_where_defined(key)).resolve() not in _OUR_FILES


def _hides_users_colour(key: str) -> bool:
    section, _, name = key.rpartition(".")
    return section in ("theme.light", "theme.dark") and any(map(_is_set_by_user, [f"theme.{name}", "theme.base"]))


def _read(file: Path) -> Iterator[tuple[str, Any]]:
    return _flatten(tomllib.loads(file.read_text(encoding="utf-8")))


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
