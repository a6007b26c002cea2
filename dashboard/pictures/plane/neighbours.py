"""What the browser needs to draw the neighbours as witnesses. ``payloads.js`` gives the shape."""

from typing import Any

import numpy as np

from core import CautiousClassifier
from core.atypicality import ALPHA, Reading
from core.belief import most_probable


def describe_witnesses(model: CautiousClassifier, reading: Reading) -> dict[str, Any] | None:
    """None unless the model hears witnesses."""
    witnesses = reading.learnt.evidence.witnesses
    if witnesses is None:
        return None
    sets, says = np.unique(most_probable(witnesses.labels), axis=0, return_inverse=True)
    return {
        "heard": model.n_neighbors,
        "alpha": ALPHA,
        "reach": witnesses.reaches * reading.learnt.unit,
        "sets": [np.flatnonzero(members).tolist() for members in sets],
        "says": says,
    }
