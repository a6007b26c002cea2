"""Keeps an unexpected fault within the lesson or the step that caused it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from core import InputError


@contextmanager
def contained() -> Iterator[None]:
    """Logs any error but an ``InputError`` with its traceback, and raises an ``InputError`` in its place."""
    try:
        yield
    except InputError:
        raise
    except Exception as fault:
        logging.getLogger("belief_lab").exception("A lesson failed")
        raise InputError(f"Belief Lab failed on it with a {type(fault).__name__}. The log has the details.") from fault
