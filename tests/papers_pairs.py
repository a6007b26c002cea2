"""For tests that quote what the paper's operators give, and that must still pass when another operator is added."""

from contextlib import contextmanager
from unittest.mock import patch

from core.atypicality import PAIRS
from core.evaluation import METHODS

PAPERS_PAIRS = ("cf1", "cf2", "cf2-trigger", "cf3")


@contextmanager
def papers_pairs_only():
    with patch.dict(PAIRS), patch.dict(METHODS):
        for key in PAIRS.keys() - set(PAPERS_PAIRS):
            del PAIRS[key], METHODS[key]
        yield
