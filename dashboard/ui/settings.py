"""A page's settings: kept for the session, and edited by widgets and pictures.

``Settings`` is the one owner of every value. A widget or a picture only shows it, and reports the user's edits.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import streamlit as st

from core import InputError
from core.data.export import made_with
from dashboard.pictures.shared.fields import Choice, Field, Flag, Number, as_text

_EVERY_NAME = "*"


@dataclass
class _Shown:
    """What a widget shows. When the value changes from elsewhere, a new edition of the widget takes its place."""

    value: Any
    edition: int = 0


def clock() -> int:
    """How many times this session has started some settings afresh."""
    return st.session_state.get("clock", 0)


class Settings:
    """Named values, stored as the text that a URL holds. Defaults are not stored."""

    def __init__(self, name: str, texts: dict[str, str] | None = None) -> None:
        self.name = name
        self.texts = st.session_state.setdefault("settings", {}).setdefault(name, {}) if texts is None else texts
        self.problems: list[str] = []
        self.notices: list[str] = []
        self.read: dict[str, str] = {}  # each value that the page has used, defaults included

    def get(self, name: str, field: Field) -> Any:
        """The value. A bad one gives way to the default, and is listed in ``problems``."""
        value = self._parsed(name, field)
        self.read[name] = "" if value is None else as_text(value)
        return value

    def made_with(self) -> str:
        """The line that a download carries. Call it once the page has read its settings."""
        return made_with({name: text for name, text in self.read.items() if text})

    def _parsed(self, name: str, field: Field) -> Any:
        if name not in self.texts:
            return field.default
        try:
            value = field.parse(self.texts[name])
        except InputError as expected:
            self.problems.append(f"“{name}” should be {expected}")
            value = field.default
        if value == field.default:
            del self.texts[name]
        return value

    def update(self, values: Mapping[str, Any], reset: Iterable[str] = ()) -> None:
        """Set some values. ``None``, like a name in ``reset``, stands for the default."""
        st.session_state["edited"] = True
        self._note_reset(reset)
        for name, value in {**dict.fromkeys(reset), **values}.items():
            if value is None:
                self.texts.pop(name, None)
            else:
                self.texts[name] = as_text(value)

    def replace(self, values: Mapping[str, Any]) -> None:
        """Start again from the defaults, with these values."""
        self.load({})
        self.update(values)

    def load(self, texts: Mapping[str, str]) -> None:
        """Take all the values from an address."""
        self._note_reset([_EVERY_NAME])
        self.texts.clear()
        self.texts.update(texts)

    def report(self, values: Mapping[str, Any], drawn_at: int) -> None:
        """Take a picture's edits, except those that were started afresh after the ``clock`` at which it was drawn."""
        self.update({name: value for name, value in values.items() if not self.reset_since(name, drawn_at)})

    def reset_since(self, name: str, time: int) -> bool:
        resets = st.session_state.get("resets", {})
        return any(resets.get((self.name, reset), 0) > time for reset in (name, _EVERY_NAME))

    def _note_reset(self, names: Iterable[str]) -> None:
        for name in names:
            st.session_state["clock"] = clock() + 1
            st.session_state.setdefault("resets", {})[self.name, name] = clock()

    def select(self, name: str, label: str, field: Choice, **options: Any) -> str:
        value, choices = self.get(name, field), list(field.options)
        options.update(options=choices, index=choices.index(value), format_func=field.options.__getitem__)
        self._widget(st.selectbox, name, label, value, **options)
        return value

    def number(self, name: str, label: str, field: Number, **options: Any) -> Any:
        value, kind = self.get(name, field), type(field.step)
        options.update(value=kind(value), min_value=kind(field.low), max_value=kind(field.high), step=field.step)
        self._widget(st.number_input, name, label, value, **options)
        return value

    def toggle(self, name: str, label: str, field: Flag, **options: Any) -> bool:
        value = self.get(name, field)
        self._widget(st.toggle, name, label, value, value=value, **options)
        return value

    def _widget(
        self,
        widget: Callable[..., Any],
        name: str,
        label: str,
        current: Any,
        reset: Iterable[str] = (),
        **options: Any,
    ) -> None:
        """Draw a widget whose own default is the current value.

        A value is never pushed into a widget: one in a closed popover would miss it, mount later with
        another value, and report that as an edit.
        """
        shown = st.session_state.setdefault("widgets", {}).setdefault((self.name, name), _Shown(current))
        if shown.value != current:
            shown.value = current
            shown.edition += 1
        key = f"{self.name}.{name}@{shown.edition}"

        def edit() -> None:
            if st.session_state[key] != shown.value:
                shown.value = st.session_state[key]
                self.update({name: shown.value}, reset)

        widget(label, key=key, on_change=edit, **options)
