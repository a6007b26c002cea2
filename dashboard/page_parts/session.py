"""What a visitor's session remembers. It lasts for hours, so nothing here is large: see ``budget``."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

CHOSEN = "chosen dataset"  # the settings that name the dataset which the menu takes along
MODEL = "shared model"


@dataclass
class Session:
    # The settings
    settings: dict[str, dict[str, str]] = field(default_factory=dict)  # by page, and under CHOSEN and MODEL
    clock: int = 0  # how many times some settings have started afresh
    resets: dict[tuple[str, str], int] = field(default_factory=dict)  # when each last did, by page and name
    edited: bool = False  # since the address was last read
    url: tuple[str | None, list[dict[str, str]]] = (None, [])  # the last page, and the addresses that it has had
    entered: str = ""  # the page that the menu has opened, until it has taken up the chosen dataset
    lead_endings: dict[str, str] = field(default_factory=dict)
    drawing: str = ""
    downloaded: bool = False

    # The widgets, by name
    shown: dict[str, Any] = field(default_factory=dict)
    editions: Counter[str] = field(default_factory=Counter)
    replies: dict[str, tuple[Any, list[str] | None, str]] = field(default_factory=dict)  # to a picker's last drop

    # The visitor's own dataset, even when it has had to make room
    files: dict[str, str] = field(default_factory=dict)  # names by digest
    key: str = ""  # what an address calls it
    outline: tuple[Any, ...] = ()  # its features and classes
    earlier_keys: set[str] = field(default_factory=set)
    awaited: dict[str, dict[str, str]] = field(default_factory=dict)  # the settings of links that wait for a file
    awaited_choices: str = ""
    started: dict[str, str] = field(default_factory=dict)  # the files whose dataset Your data last showed

    # The checks
    checks: dict[str, dict[str, Any]] = field(default_factory=dict)  # the browser's last report, by digest
    check_orders: list[dict[str, Any]] = field(default_factory=list)

    # The controls of Your data
    serial: int = 0  # in their keys. It rises when the files change
    opened_for: int = -1  # the serial under which the reading needed a look
    last_choice: str = ""


def session() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    return st.session_state["session"]


def stored_texts(page: str) -> dict[str, str]:
    """A page's settings that differ from their defaults."""
    return session().settings.setdefault(page, {})
