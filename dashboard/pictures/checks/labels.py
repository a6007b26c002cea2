"""What the browser needs to show labels and to check them. ``rows/types.js`` gives the shapes."""

from typing import Any

import numpy as np

from core import Dataset, Mass
from core.belief import most_probable
from core.crowd import Answers
from core.data import ids_of
from core.evaluation import least_sure
from dashboard.pictures.shared.palette import open_looks
from dashboard.pictures.shared.payload import Picture, pack

MOST_ITEMS = 5000
_MOST_ANSWERS = 50  # about one row


def likeliest(labels: Mass) -> dict[str, Any]:
    best = most_probable(labels)
    sets, says = np.unique(best, axis=0, return_inverse=True)
    return {
        "labelSets": [np.flatnonzero(members).tolist() for members in sets],
        "label": says,
        "chance": (labels.pignistic() * best).sum(axis=1),
    }


def who_said_what(answers: Answers | None, rows: np.ndarray) -> dict[str, Any] | None:
    """The answers about some rows, the most certain first."""
    if answers is None:
        return None
    order = np.lexsort((-answers.certainty, answers.item))
    starts, ends = (np.searchsorted(answers.item[order], rows, side) for side in ("left", "right"))
    sent = np.concatenate([order[start:end][:_MOST_ANSWERS] for start, end in zip(starts, ends, strict=True)])
    return {
        "annotators": list(map(str, answers.annotators)),
        "sets": [np.flatnonzero(members).tolist() for members in answers.sets],
        "count": ends - starts,
        "starts": np.append(0, np.minimum(ends - starts, _MOST_ANSWERS).cumsum()),
        **{name: getattr(answers, name)[sent] for name in ("annotator", "answer", "certainty")},
    }


def item_queue(given: Dataset, answers: Answers | None, digest: str) -> Picture:
    """Items that have no features, the least sure first."""
    rows = np.argsort(-least_sure(given.labels), kind="stable")[:MOST_ITEMS]
    bulk = {
        "ids": list(ids_of(given)[rows]),
        "idName": str(ids_of(given).name),
        "looks": [look._asdict() for look in open_looks(given.labels.frame)],
        "answers": who_said_what(answers, rows),
        **likeliest(given.labels[rows]),
        **{name: [] for name in ("texts", "truth", "heard", "neighbours")},
    }
    return Picture("checks/items.js", {"digest": digest}, pack(bulk))
