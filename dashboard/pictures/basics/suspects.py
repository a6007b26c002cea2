"""The names that a teacher gives the suspects. ``suspects.js`` checks the same as they are typed."""

from dataclasses import dataclass

from core import InputError

from .combination import NAMES, SUSPECTS

LONGEST_NAME = 14
RESERVED = (*NAMES[-2:], "discount", "conflict")


@dataclass(frozen=True)
class Suspects:
    """Three names, written ``Alice,Bob,Carol``."""

    default: tuple[str, ...] = SUSPECTS

    def parse(self, text: str) -> tuple[str, ...]:
        names = tuple(" ".join(name.split()) for name in text.split(","))
        lowered = {name.lower() for name in names}
        if len(names) != len(SUSPECTS) or not all(names):
            raise InputError("three names with commas between them")
        if any(len(name) > LONGEST_NAME for name in names):
            raise InputError(f"names of at most {LONGEST_NAME} characters")
        if len(lowered) < len(names):
            raise InputError("three different names")
        if any(name in RESERVED or "or" in name.split() for name in lowered):
            raise InputError(f"names without the word “or”, and other than “{'”, “'.join(RESERVED)}”")
        return names
