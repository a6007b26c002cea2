"""A page's settings: kept for the session, and edited by widgets and pictures.

``PageSettings`` is the one owner of every value. A widget or a picture only shows it, and reports the user's edits.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeVar

import streamlit as st

from core.data import is_checked
from dashboard.settings.addresses import Settings
from dashboard.settings.data_sources import BUILT_IN, Source
from dashboard.settings.fields import Choice, Field, Number, as_text

from . import checks, sources, widgets
from .session import session, stored_texts
from .title_row import TitleRow

_EVERY_NAME = "*"
_Result = TypeVar("_Result")


class PageSettings(Settings):
    """Settings whose controls are widgets. Without ``texts``, they are those that the session keeps under ``name``."""

    def __init__(self, name: str, texts: dict[str, str] | None = None, parts: Sequence[str] | None = None) -> None:
        super().__init__(name, stored_texts(name) if texts is None else texts, parts)
        self.title_row: TitleRow | None = None  # a picture in a lesson has none
        self.for_file: dict[str, str] = {}  # values that the address leaves out, but a saved file must be told
        self.digest, self.n_checked = "", 0  # of the page's dataset

    def source(self, reset: Iterable[str] = (), default: str = BUILT_IN.default) -> Source:
        source = sources.choose(self, reset, default)
        return self.checked(source) if self.title_row else source

    def checked(self, source: Source) -> Source:
        """Make this the page's dataset, and apply the visitor's checks to it."""
        source, warnings = checks.applied(source)
        self.digest, self.n_checked = source.digest, int(is_checked(source.data).sum())
        self.passing_notices += [warning for warning in warnings if warning not in self.passing_notices]
        return source

    def compute(self, function: Callable[..., _Result], waiting: str, source: Source, *arguments: Any) -> _Result:
        return sources.compute(function, waiting, source, *arguments)

    def tucked_away(self, label: str = "More") -> AbstractContextManager[Any]:
        if self.title_row:
            return self.title_row.popover(label)
        return st.popover(label) if self.parts is None else nullcontext()

    def beside_lead(self) -> AbstractContextManager[Any]:
        """A place in the title row for a link. A narrow screen and Presenter hide it."""
        return self.title_row.link if self.title_row else nullcontext()

    def end_lead(self, chosen: str) -> None:
        """End the page's lead with what its tucked-away controls have chosen."""
        if self.title_row:
            self.title_row.end_lead(chosen)

    def clock(self) -> int:
        return session().clock

    def update(self, values: Mapping[str, Any], reset: Iterable[str] = ()) -> None:
        """Set some values. ``None``, like a name in ``reset``, stands for the default."""
        session().edited = True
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
        return any(session().resets.get((self.name, reset), 0) > time for reset in (name, _EVERY_NAME))

    def _note_reset(self, names: Iterable[str]) -> None:
        for name in names:
            session().clock += 1
            session().resets[self.name, name] = session().clock

    def select(self, name: str, label: str, field: Choice, part: str = "", **options: Any) -> str:
        """A choice that was on screen, and that another edit has taken off the list, is no bad link."""
        text = self.texts.get(name)
        if text is not None and text not in field.options and text == session().shown.get(f"{self.name}.{name}"):
            del self.texts[name]
        return super().select(name, label, field, part, **options)

    def offer(self, name: str, label: str, field: Field, value: Any, reset: Iterable[str] = (), **options: Any) -> None:
        key, is_whole = f"{self.name}.{name}", isinstance(field, Number) and isinstance(field.step, int)

        def edit(new: Any) -> None:
            if is_whole and new % 1:
                st.toast(f"{label} must be a whole number, so it stays {as_text(value)}.")
            else:
                self.update({name: new}, reset)

        if isinstance(field, Choice):
            widgets.select(key, field.options, value, edit, label=label, **options)
        elif isinstance(field, Number):
            numbers = {"value": value, "min_value": field.low, "max_value": field.high, "step": field.step}
            options |= {option: float(number) for option, number in numbers.items()}
            if is_whole:  # Streamlit's box for whole numbers would cut 1.5 to 1
                options["format"] = "%.15g"
            widgets.control(st.number_input, key, value, edit, label=label, **options)
        else:
            widgets.control(st.toggle, key, value, edit, label=label, value=value, **options)
