"""Keeps a mistake, or a fault of ours, within the lesson or the step that caused it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from core import InputError


@contextmanager
def noting(mistakes: list[str], place: str = "") -> Iterator[None]:
    """An error ends the block, and each line of its message joins ``mistakes``, after ``place``."""
    try:
        yield
    except InputError as refusal:
        mistakes += [place + line for line in str(refusal).split("\n")]
    except Exception as fault:
        logging.getLogger("belief_lab").exception("A lesson failed")
        mistakes.append(f"{place}Belief Lab failed on it with a {type(fault).__name__}. The log has the details.")
