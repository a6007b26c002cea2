"""A page's settings: kept for the session, mirrored in the URL, and edited by widgets and pictures."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import streamlit as st

from core import InputError
from core.data.export import made_with

from .fields import Choice, Field, Flag, Number, as_text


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
        for name, value in {**dict.fromkeys(reset), **values}.items():
            if value is None:
                self.texts.pop(name, None)
            else:
                self.texts[name] = as_text(value)

    def replace(self, values: Mapping[str, Any]) -> None:
        """Start again from the defaults, with these values."""
        self.update(values, reset=list(self.texts))

    def select(self, name: str, label: str, field: Choice, **options: Any) -> str:
        options.update(options=list(field.options), format_func=field.options.__getitem__)
        return self._widget(st.selectbox, name, label, field, **options)

    def number(self, name: str, label: str, field: Number, **options: Any) -> Any:
        kind = type(field.step)
        options.update(min_value=kind(field.low), max_value=kind(field.high), step=field.step)
        return self._widget(st.number_input, name, label, field, **options)

    def toggle(self, name: str, label: str, field: Flag, **options: Any) -> bool:
        return self._widget(st.toggle, name, label, field, **options)

    def _widget(
        self,
        widget: Callable[..., Any],
        name: str,
        label: str,
        field: Field,
        reset: Iterable[str] = (),
        **options: Any,
    ) -> Any:
        key, value = f"{self.name}.{name}", self.get(name, field)
        if st.session_state.get(key) != value:
            st.session_state[key] = value
        widget(label, key=key, on_change=lambda: self.update({name: st.session_state[key]}, reset), **options)
        return value


def load_url(page: Settings, shared: Settings, shared_names: Iterable[str]) -> None:
    """Take the settings from the URL after a link or the Back button, but not after an edit or the menu."""
    url = st.query_params.to_dict()
    last_page, last_url = st.session_state.get("url", (None, None))
    edited = st.session_state.pop("edited", False)
    if last_page == page.name and (edited or url == last_url):
        return
    for name in shared_names:
        if name in url:
            shared.texts[name] = url.pop(name)
        elif last_page == page.name:
            shared.texts.pop(name, None)
    if url or last_page == page.name:
        page.texts.clear()
        page.texts.update(url)
    # If this run is cut short, the next must not take the same URL for a new link.
    st.session_state["url"] = (page.name, st.query_params.to_dict())


def save_url(page: Settings, shared: Settings) -> None:
    url = {**page.texts, **shared.texts}
    if url != st.query_params.to_dict():
        st.query_params.from_dict(url)
    st.session_state["url"] = (page.name, url)
