"""What the browser needs to draw the masses of the neighbours. ``payloads.js`` gives the shape."""

from typing import Any

import numpy as np

from core import CautiousClassifier
from core.belief import most_probable
from core.classifiers import ALPHA, Assessment


def describe_neighbours(model: CautiousClassifier, assessment: Assessment) -> dict[str, Any] | None:
    """None unless the model gives each neighbour a mass."""
    neighbours = assessment.fitted.evidence.neighbour_masses
    if neighbours is None:
        return None
    sets, says = np.unique(most_probable(neighbours.labels), axis=0, return_inverse=True)
    return {
        "heard": model.n_neighbors,
        "alpha": ALPHA,
        "bandwidth": neighbours.bandwidths * assessment.fitted.unit,
        "sets": [np.flatnonzero(members).tolist() for members in sets],
        "says": says,
    }
