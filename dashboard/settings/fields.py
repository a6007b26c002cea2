"""The kinds of value that a setting can hold. Each is bounded, and reads itself from a URL's text."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from core import InputError


class Field(Protocol):
    @property
    def default(self) -> Any: ...

    def parse(self, text: str) -> Any:
        """The value, or an InputError that says what was expected."""


@dataclass(frozen=True)
class Choice:
    """``options`` maps each value to its label. The first is the default, unless one is preferred."""

    options: Mapping[str, str]
    preferred: str = ""

    @property
    def default(self) -> str:
        return self.preferred if self.preferred in self.options else next(iter(self.options))

    def parse(self, text: str) -> str:
        if text not in self.options:
            few = len(self.options) <= 8
            raise InputError(f"one of {', '.join(filter(None, self.options))}" if few else "one of this page's choices")
        return text


@dataclass(frozen=True)
class Number:
    """Whole if its step is an int."""

    low: float
    high: float
    default: float | None
    step: float = 1

    def parse(self, text: str) -> float:
        whole = isinstance(self.step, int)
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not self.low <= value <= self.high or (whole and not value.is_integer()):
            kind, form = ("whole number", ".0f") if whole else ("number", "g")
            raise InputError(f"a {kind} from {self.low:{form}} to {self.high:{form}}")
        return int(value) if whole else value


@dataclass(frozen=True)
class Flag:
    default: bool = False

    def parse(self, text: str) -> bool:
        if text not in ("0", "1"):
            raise InputError("0 or 1")
        return text == "1"


@dataclass(frozen=True)
class Numbers:
    """A fixed count of numbers, written ``1,2,3``."""

    each: tuple[Number, ...]
    total: float | None = None

    @property
    def default(self) -> tuple[Any, ...]:
        return tuple(field.default for field in self.each)

    def parse(self, text: str) -> tuple[float, ...]:
        parts = text.split(",")
        if len(parts) != len(self.each):
            raise InputError(f"{len(self.each)} numbers with commas between them")
        values = tuple(field.parse(part) for field, part in zip(self.each, parts, strict=True))
        if self.total is not None and sum(values) != self.total:
            raise InputError(f"numbers that add up to {self.total:g}")
        return values


@dataclass(frozen=True)
class Several:
    """Up to ``most`` values, written with semicolons between them."""

    each: Field
    most: int
    default: tuple[Any, ...] = ()

    def parse(self, text: str) -> tuple[Any, ...]:
        parts = text.split(";") if text else []
        if len(parts) > self.most:
            raise InputError(f"at most {self.most} entries")
        return tuple(self.each.parse(part) for part in parts)


@dataclass(frozen=True)
class Names:
    """Up to ``most`` names, written with commas between them."""

    most: int
    default: tuple[str, ...] = ()

    def parse(self, text: str) -> tuple[str, ...]:
        names = tuple(name.strip() for name in text.split(",")) if text else ()
        if not len(set(names)) == len(names) <= self.most or not all(0 < len(name) <= 30 for name in names):
            raise InputError(f"up to {self.most} different names of 1 to 30 characters, with commas between them")
        return names


def as_text(value: Any) -> str:
    """A setting as the URL writes it."""
    if isinstance(value, tuple | list):
        nested = any(isinstance(part, tuple | list) for part in value)
        return (";" if nested else ",").join(map(as_text, value))
    if isinstance(value, bool):
        return str(int(value))
    return f"{value:.15g}" if isinstance(value, float) else str(value)


SEED = Number(0, 2**32 - 1, 0)
PRIOR = Number(0, 20, 2.0, 0.5)
