"""An address's settings, as a picture reads them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple, TypeVar

from core import InputError
from core.data import made_with

from .data_sources import BUILT_IN, DRAWING, UPLOAD, Source, builtin, drawn
from .drawing import POINTS
from .fields import Choice, Field, Flag, Number, as_text

_Result = TypeVar("_Result")


class Setting(NamedTuple):
    """A row of a table of settings, which holds it under its name in an address."""

    label: str
    field: Field
    help: str | None = None


class Settings:
    """Named values, stored as the text that an address holds. Defaults are not stored.

    A picture asks for a value with ``get``, or with ``select``, ``number`` or ``toggle`` if it has a control that
    needs Python. Here such a control is only listed in ``offered``. A page's subclass draws it as a widget.

    ``parts`` names the parts that a lesson shows, and is None for all. ``own`` takes the place of a built-in dataset.
    """

    def __init__(
        self, name: str, texts: dict[str, str], parts: Sequence[str] | None = None, own: Source | None = None
    ) -> None:
        self.name = name
        self.texts = texts
        self.parts = parts
        self.own = own
        self.dataset: dict[str, str] = {}  # on a page, the settings that name the dataset shown, even a default one
        self.problems: list[str] = []
        self.notices: list[str] = []
        self.passing_notices: list[str] = []  # those that the next edit takes away
        self.read: dict[str, str] = {}  # each value that was used, defaults included
        self.offered: dict[str, str] = {}  # each control's label, and its value in words

    def get(self, name: str, field: Field) -> Any:
        """The value. A bad one gives way to the default, and is listed in ``problems``."""
        value = self._parsed(name, field)
        self.read[name] = "" if value is None else as_text(value)
        return value

    def declare(self, table: Mapping[str, Setting]) -> dict[str, Any]:
        """The values of a table's settings. The address keeps them all, whichever controls are shown."""
        return {name: self.get(name, setting.field) for name, setting in table.items()}

    def control(self, name: str, setting: Setting, part: str = "", **options: Any) -> Any:
        """The value of a table's setting, whose control is offered."""
        width = {} if isinstance(setting.field, Flag) else {"width": 175}
        return self._control(name, setting.label, setting.field, part, {"help": setting.help, **width, **options})

    def made_with(self) -> str:
        """The line that a download carries. Call it once the page has read its settings."""
        return made_with({name: text for name, text in self.read.items() if text})

    def origin(self) -> dict[str, Any]:
        """The parts of that line, for a browser that may change some settings by itself."""
        return {"program": made_with({}), "settings": self.read}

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

    def faults(self) -> list[str]:
        """What was wrong with the address. Call it once the picture is drawn."""
        strays = sorted(self.texts.keys() - self.read.keys())
        return [*self.problems, *(f"“{name}” is no setting of it" for name in strays)]

    def shows(self, part: str) -> bool:
        return self.parts is None or part in self.parts

    def select(self, name: str, label: str, field: Choice, part: str = "", **options: Any) -> str:
        """``options`` are a widget's, such as ``help``, or ``reset``: the settings that an edit undoes."""
        return self._control(name, label, field, part, options)

    def number(self, name: str, label: str, field: Number, part: str = "", **options: Any) -> Any:
        return self._control(name, label, field, part, options)

    def toggle(self, name: str, label: str, field: Flag, part: str = "", **options: Any) -> bool:
        return self._control(name, label, field, part, options)

    def _control(self, name: str, label: str, field: Field, part: str, options: dict[str, Any]) -> Any:
        value = self.get(name, field)
        if self.shows(part):
            self.offer(name, label, field, value, **options)
        return value

    def offer(self, name: str, label: str, field: Field, value: Any, **options: Any) -> None:
        if isinstance(field, Choice):
            self.offered[label] = field.options[value]
        elif isinstance(field, Flag):
            self.offered[label] = "on" if value else "off"
        else:
            self.offered[label] = as_text(value)

    def tucked_away(self, label: str = "More") -> AbstractContextManager[Any]:
        """A place for the controls that may be one step away."""
        return nullcontext()

    def source(self, reset: Iterable[str] = (), default: str = BUILT_IN.default) -> Source:
        """The dataset. ``reset`` names the settings that make no sense for another one."""
        if self.own:
            if self.texts.pop("data", None) == DRAWING:
                self.texts.pop("points", None)
            self.read["data"] = self.offered["Dataset"] = self.own.data.name or "your data"
            return self.own
        if self.texts.get("data", "").startswith(UPLOAD):
            raise InputError(
                "This view shows an uploaded file, which an address does not carry. "
                "Save it with the button under Share, or pass the dataset to view() in Python."
            )
        if self.texts.get("data") == DRAWING:
            self.select("data", "Dataset", Choice({**BUILT_IN.options, DRAWING: "A drawing"}), part="data")
            points = self.get("points", POINTS)
            if self.problems:
                raise InputError(f"This address has a bad value: {'; '.join(self.problems)}.")
            return drawn(points)
        return builtin(self.select("data", "Dataset", Choice(BUILT_IN.options, default), part="data"))

    def compute(self, function: Callable[..., _Result], waiting: str, source: Source, *arguments: Any) -> _Result:
        """``function(source, *arguments)``, which takes a while. A page caches it, and shows ``waiting`` meanwhile."""
        return function(source, *arguments)
