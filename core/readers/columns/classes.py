"""Class names as people write them: alone or in sets, in any case, with stray spaces."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from ...data.export import restored
from .. import limits
from ..cells import MISSING
from ..phrases import counted, names, quoted

EVERYTHING = ("*", "?", "ω")  # in lower case
_WHOLE_NUMBER = re.compile(r"-?\d+(\.0*|,0|\.\d+e[-+]\d\d)", re.IGNORECASE)
_OTHER_JOINS = re.compile(r"\s*[,;/+&∪]\s*|\s+or\s+")
_QUOTED = r"""'[^']*'|"[^"]*\""""
_LIST = re.compile(r"\[(.*)\]|(?:frozenset)?\(\{(.*)\}\)|c?\((.*)\)|\{(.*)\}", re.DOTALL)
_INTERVAL = re.compile(r"[(\]].*,.*\]|[\[\]].*,.*[)\[]")
_RARE = 5  # a misspelt class has a single row, or at most one for this many of the right one


def split(text: str) -> list[str] | None:
    """The classes of ``a|b`` or ``{a, b}``, or None for total ignorance."""
    text = text[1:-1].strip() if re.fullmatch(_QUOTED, text) else restored(text)
    braced = text.startswith("{") and text.endswith("}")
    parts = [part.strip() for part in (re.split("[,|]", text[1:-1]) if braced else text.split("|"))]
    if not text or any(part.casefold() in EVERYTHING for part in parts):
        return None
    return [part for part in parts if part and part != "∅"]


def split_all(texts: Sequence[str]) -> list[list[str] | None]:
    """Like ``split``, for a column's labels, which may also be lists as Python, JSON or R write them."""
    lists = [_listed(text) for text in texts]
    has_lists = any(items and (len(items) > 1 or re.fullmatch(rf"{_QUOTED}|\d+", items[0])) for items in lists)
    if not has_lists or any(map(_INTERVAL.fullmatch, texts)):
        return [split(text) for text in texts]
    sets: list[list[str] | None] = []
    for text, items in zip(texts, lists, strict=True):
        parts = [split(item) for item in ([text] if items is None else items)]
        sets.append(None if None in parts else [name for part in parts for name in part or []])
    return sets


def names_in(texts: Sequence[str]) -> list[str]:
    return [tidy(name) for parts in split_all(texts) for name in parts or []]


def _listed(text: str) -> list[str] | None:
    found = _LIST.fullmatch(text)
    if not found:
        return None
    inside = found[found.lastindex or 0].strip()
    if re.fullmatch(rf"(({_QUOTED})[\s,]*)+", inside):
        return re.findall(_QUOTED, inside)
    if text[0] == "(" and not re.fullmatch(r"(-?\d+,\s*)+(-?\d+)?", inside):
        return None  # brackets in a name
    is_array = text[0] == "[" and re.fullmatch(r"[-\d.\s]+", inside) and " - " not in inside
    return [item.strip() for item in (inside.split() if is_array else inside.split(",")) if item.strip()]


def misspellings(rows: Mapping[str, int]) -> list[str]:
    """Notes on rare classes whose name is close to that of a common one, given each class's number of rows."""
    notes = []
    for name, count in rows.items():
        least = 2 if count == 1 else _RARE * count
        common = [other for other in rows if rows[other] >= least and _may_be_typo(name, other)]
        if common:
            notes.append(
                f"{quoted(name)} is read as a class of {counted(count, 'row')}. "
                f"If it stands for {quoted(common[0])}, correct it in the file."
            )
    return notes


def _may_be_typo(name: str, other: str) -> bool:
    if re.findall(r"-?\d+", name) != re.findall(r"-?\d+", other):
        return False  # numbered classes are meant to be alike
    if _bare(name) == _bare(other):
        return not re.search(r"[^\W\d]", name)  # names with letters get the note that they look alike
    if len(_bare(other)) < 3:
        return False  # short codes are all alike
    if _bare(other) in _bare(name):
        return True
    return difflib.SequenceMatcher(None, _bare(name)[:60], _bare(other)[:60]).ratio() >= 0.75


def _bare(name: str) -> str:
    """Without case, accents or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold())


class Classes:
    """The classes met so far. Spellings that differ only in case or spaces are one class."""

    def __init__(self, where: str, first: Iterable[str] = ()) -> None:
        self.where = where
        self.spellings: dict[str, dict[str, None]] = {}
        for text in first:
            self.add(text)

    def add(self, text: str) -> str:
        """The class's name, which is its first spelling."""
        self.spellings.setdefault(_key(text), {})[tidy(text)] = None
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
            if re.fullmatch(MISSING, name) or name == "Θ":
                notes.append(f"{quoted(name)} is read as a class. For a label that is not known, write “?”.")
            bare = _bare(name)
            if re.search(r"[^\W\d]", bare) and letters.setdefault(bare, name) != name:
                notes.append(f"{quoted(letters[bare])} and {quoted(name)} look alike, but are read as two classes.")
            parts = _OTHER_JOINS.split(name)
            if len(parts) > 1 and all(part in self for part in parts):
                notes.append(f"{quoted(name)} is read as one class. For a set, write {quoted('|'.join(parts))}.")
        return notes


def tidy(text: str) -> str:
    if _WHOLE_NUMBER.fullmatch(text) and (value := float(text.replace(",", "."))).is_integer():
        return str(int(value))  # programs write the class 1 as 1.0 once its column has a gap
    return " ".join(unicodedata.normalize("NFC", text).split())


def _key(text: str) -> str:
    return tidy(text).replace(" ", "").casefold()
