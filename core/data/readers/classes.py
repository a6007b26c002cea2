"""Class names as people write them: alone or in sets, in any case, with stray spaces."""

import re
import unicodedata

from ..export import restored
from . import limits
from .cells import MISSING
from .phrases import names, quoted

EVERYTHING = ("*", "?", "ω")  # in lower case
_WHOLE_NUMBER = re.compile(r"-?\d+(\.0*|,0|\.\d+e[-+]\d\d)", re.IGNORECASE)
_OTHER_JOINS = re.compile(r"\s*[,;/+&∪]\s*|\s+or\s+")


def split(text: str) -> list[str] | None:
    """The classes of ``a|b`` or ``{a, b}``, or None for total ignorance."""
    text = restored(text)
    braced = text.startswith("{") and text.endswith("}")
    parts = [part.strip() for part in (re.split("[,|]", text[1:-1]) if braced else text.split("|"))]
    if not text or any(part.casefold() in EVERYTHING for part in parts):
        return None
    return [part for part in parts if part and part != "∅"]


class Classes:
    """The classes met so far. Spellings that differ only in case or spaces are one class."""

    def __init__(self, where: str) -> None:
        self.where = where
        self.spellings: dict[str, dict[str, None]] = {}

    def add(self, text: str) -> str:
        """The class's name, which is its first spelling."""
        self.spellings.setdefault(_key(text), {})[_tidy(text)] = None
        limits.require_classes(len(self.spellings), self.where)
        return next(iter(self.spellings[_key(text)]))

    def __contains__(self, text: str) -> bool:
        return _key(text) in self.spellings

    def in_order_met(self) -> list[str]:
        return [next(iter(spellings)) for spellings in self.spellings.values()]

    def sorted(self) -> list[str]:
        """In the order that people expect: 2 before 10."""

        def natural(name: str) -> list[str]:
            return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name.casefold())]

        return sorted(self.in_order_met(), key=natural)

    def notes(self) -> list[str]:
        notes, letters = [], dict[str, str]()
        for name, *others in self.spellings.values():
            if others:
                notes.append(f"Merged {names(others)} into the class {quoted(name)}: only case or spaces differ.")
            if re.fullmatch(MISSING, name):
                notes.append(f"{quoted(name)} is read as a class. For a label that is not known, write “?”.")
            bare = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())
            if re.search(r"[^\W\d]", bare) and letters.setdefault(bare, name) != name:
                notes.append(f"{quoted(letters[bare])} and {quoted(name)} look alike, but are read as two classes.")
            parts = _OTHER_JOINS.split(name)
            if len(parts) > 1 and all(part in self for part in parts):
                notes.append(f"{quoted(name)} is read as one class. For a set, write {quoted('|'.join(parts))}.")
        return notes


def _tidy(text: str) -> str:
    if _WHOLE_NUMBER.fullmatch(text) and (value := float(text.replace(",", "."))).is_integer():
        return str(int(value))  # programs write the class 1 as 1.0 once its column has a gap
    return " ".join(unicodedata.normalize("NFC", text).split())


def _key(text: str) -> str:
    return _tidy(text).replace(" ", "").casefold()
