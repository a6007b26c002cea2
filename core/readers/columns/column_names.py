"""What a column's name says about it."""

import re
from collections.abc import Iterable
from functools import lru_cache

LIKELIEST, ORIGIN = "likeliest class", "label from"  # what a download says of each label, beside its masses
_TRUTH = r"(true|real|actual|gold) ?(class|label)(es|s)?|(ground )?truth|y true|vraie classe"
_CLASS = r"(class|label|target|classe|klasse|clase|[ée]tiquette)(e?s)?( ?(label|name|id|value|variable))?"
_LIKELY_CLASS = r"species|category|variety|diagnosis|outcome|y"
_ID = (
    r"id|ids|index|idx|identifier|uuid|key|#|no|nr|n°|num|number|row|row ?(id|no|number|names?)|"
    r"unnamed: \d+|level 0|index level \d+|id .*|.* (id|no|nr)"
)
_LIKELY_ID = (
    r"((item|task|question)s?|sample|subject|patient|participant|case|record|specimen|serial)( ?(id|number|code))?"
)
_PART = re.compile(
    r"(?P<item>(item|task|question)s?( ?id)?)|(?P<annotator>(annotator|worker)s?( ?id)?)|"
    r"(?P<answer>(answer|label)s?)|(?P<certainty>certainty|certainties|confidence)"
)
_LONGEST = 200  # characters of a name that are looked at, and kept in the cache
_ASSIGNED = re.compile(r"(m|votes?)\s*[(（](.*)[)）]", re.IGNORECASE | re.DOTALL)


@lru_cache(maxsize=2**13)
def _words(header: str) -> str:
    return re.sub(r"[\s_.\-]+", " ", re.sub(r"(?<=[a-z])(?=I[dD]$)", " ", header)).strip().casefold()


def _is(pattern: str, header: str | None) -> bool:
    return re.fullmatch(pattern, _words((header or "")[-_LONGEST:])) is not None


def names_truth(header: str | None) -> bool:
    return _is(_TRUTH, header)


def names_class(header: str | None) -> bool:
    return _is(_CLASS, header)


def hints_class(header: str | None) -> bool:
    """Whether it could name the class, and could also name a feature."""
    return _is(_LIKELY_CLASS, header)


def names_id(header: str | None) -> bool:
    return _is(_ID, header)


def hints_id(header: str | None) -> bool:
    """Whether it names an id, provided that no value repeats."""
    return _is(_LIKELY_ID, header)


def part_of_answer(header: str | None) -> str | None:
    """Whether it names the "item", "annotator", "answer" or "certainty" of a table of answers."""
    found = _PART.fullmatch(_words((header or "")[-_LONGEST:]))
    return found.lastgroup if found else None


def names_question(header: str | None) -> bool:
    return _is(r"questions?( ?id)?", header)


def head_answers(row: Iterable[str | None]) -> bool:
    return {"item", "annotator", "answer"} <= set(map(part_of_answer, row))


def assignment(header: str | None) -> tuple[str, str] | None:
    """For ``m(a|b)`` or ``votes(a)``: "m" or "votes", and what stands in the brackets."""
    found = _ASSIGNED.fullmatch(header or "")
    return ("m" if found[1] in "mM" else "votes", found[2].strip()) if found else None


def names_labels(header: str) -> bool:
    return names_class(header) or names_truth(header) or assignment(header) is not None
