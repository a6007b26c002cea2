"""The roles that a column can have, and the names that suggest them."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from ...errors import InputError

FEATURE, CATEGORY, TEXT, ID, IGNORE = "feature", "category", "text", "id", "ignore"
CLASS, TRUTH, MASS, VOTES = "class", "true class", "m", "votes"
ANSWER_PARTS = ITEM, ANNOTATOR, ANSWER, CERTAINTY = "item", "annotator", "answer", "certainty"
NAMED_ROLES = (FEATURE, CATEGORY, TEXT, ID, CLASS, TRUTH, IGNORE)
LIKELY_CLASS, LIKELY_ID, QUESTION = "likely class", "likely id", "question"  # such a name alone settles no role
LIKELIEST, ORIGIN = "likeliest class", "label from"  # what a download says of each label, beside its masses

_NAMES = {
    TRUTH: r"(true|real|actual|gold) ?(class|label)(es|s)?|(ground )?truth|y true|vraie classe",
    CLASS: r"(class|label|target|classe|klasse|clase|[ée]tiquette)(e?s)?( ?(label|name|id|value|variable))?",
    LIKELY_CLASS: r"species|category|variety|diagnosis|outcome|y",
    ID: r"id|ids|index|idx|identifier|uuid|key|#|no|nr|n°|num|number|row|row ?(id|no|number|names?)|"
    r"unnamed: \d+|level 0|index level \d+|id .*|.* (id|no|nr)",
    LIKELY_ID: r"((item|task|question)s?|sample|subject|patient|participant|case|record|specimen|serial)"
    r"( ?(id|number|code))?",
    ITEM: r"(item|task|question)s?( ?id)?",
    QUESTION: r"questions?( ?id)?",
    ANNOTATOR: r"(annotator|worker)s?( ?id)?",
    ANSWER: r"(answer|label)s?",
    CERTAINTY: r"certainty|certainties|confidence",
}
_LONGEST = 200  # characters of a name that are looked at, and kept in the cache
_IN_BRACKETS = re.compile(r"(m|votes?)\s*[(（](.*)[)）]", re.IGNORECASE | re.DOTALL)


class Role(NamedTuple):
    kind: str
    subject: str = ""  # the classes of a mass or vote column
    reason: str = ""  # for a guess that deserves a note
    is_doubtful: bool = False  # then the note is a warning

    def __str__(self) -> str:
        return f"{self.kind}({self.subject})" if self.kind in (MASS, VOTES) else self.kind


UNWANTED = Role(IGNORE, reason="as asked")


def as_role(text: str) -> Role:
    if text in NAMED_ROLES:
        return UNWANTED if text == IGNORE else Role(text)
    if isinstance(text, str) and (role := mass_or_votes(text)):
        return role
    raise InputError(f"Unknown role {text!r}: choose {', '.join(NAMED_ROLES)}, m(a|b) or votes(a).")


def mass_or_votes(header: str | None) -> Role | None:
    """The role of a column that is called like ``m(a|b)`` or ``votes(a)``."""
    found = _IN_BRACKETS.fullmatch(header or "")
    return Role(MASS if found[1] in "mM" else VOTES, found[2].strip()) if found else None


def likely_subject(name: str) -> str:
    """The classes that a mass or vote column such as “Class 1” or “Ω” speaks of."""
    role = mass_or_votes(name)
    return role.subject if role else re.sub(r"(?i)^(class|classe|votes?|mass)[\s_]+", "", name)


@lru_cache(maxsize=2**13)
def _words(header: str) -> str:
    return re.sub(r"[\s_.\-]+", " ", re.sub(r"(?<=[a-z])(?=I[dD]$)", " ", header)).strip().casefold()


def suggests(header: str | None, *kinds: str) -> bool:
    """Whether it is a usual name for a column of one of these kinds."""
    words = _words((header or "")[-_LONGEST:])
    return any(re.fullmatch(_NAMES[kind], words) for kind in kinds)


def names_labels(header: str | None) -> bool:
    return suggests(header, CLASS, TRUTH) or mass_or_votes(header) is not None


def head_answers(headers: Collection[str | None]) -> bool:
    return all(any(suggests(header, kind) for header in headers) for kind in (ITEM, ANNOTATOR, ANSWER))
