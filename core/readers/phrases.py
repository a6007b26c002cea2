"""Pieces of the readers' notes and refusals."""

from collections.abc import Iterable, Sequence

_LONGEST = 60
_MOST_LISTED = 40


def quoted(text: object) -> str:
    text = str(text)
    return f"“{text[:_LONGEST]}{'…' * (len(text) > _LONGEST)}”"


def listing(items: Sequence[str]) -> str:
    more = len(items) - _MOST_LISTED
    return ", ".join(items[:_MOST_LISTED]) + f" and {more:,} more" * (more > 0)


def names(texts: Iterable[object]) -> str:
    return listing([quoted(text) for text in texts])


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}" + ("" if n == 1 else "es" if noun.endswith("s") else "s")
