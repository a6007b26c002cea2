"""What the browser needs to show where C and the neighbours' masses come from. ``payloads.js`` gives the shapes."""

from typing import Any

import numpy as np

from core.classifiers import ALPHA, Assessment

_SPREADS_SHOWN = 5  # beyond the threshold, by when C has fallen below 0.04
_STEPS = 60
_BINS = 48
_LARGEST = 1e30  # single precision holds it


def describe_calibration(assessment: Assessment, score_name: str) -> dict[str, Any]:
    """The training samples' held-out scores, and points of the curve that turns a score into C."""
    conformity = assessment.calibration
    threshold = assessment.threshold
    fading = threshold + np.linspace(0, _SPREADS_SHOWN * (conformity.spread or 1), _STEPS)
    scores = np.concatenate([[min(conformity.ordinary[0], threshold)], fading])
    histogram, _ = np.histogram(np.interp(conformity.ordinary, scores[[0, -1]], [0, 1]), _BINS, (0, 1))
    return {
        "name": score_name,
        "ordinary": conformity.ordinary.clip(-_LARGEST, _LARGEST),
        "histogram": (histogram / histogram.max()).tolist(),
        "threshold": float(threshold),
        "spread": float(conformity.spread),
        "scores": scores.tolist(),
        "c": conformity.by_score(scores, threshold).tolist(),
    }


def origins(assessment: Assessment) -> tuple[np.ndarray, np.ndarray]:
    """Each point's score, and the C that this alone would give where the far-away fade overrules it, or else -1."""
    scores = assessment.strangeness
    by_score = assessment.calibration.by_score(scores, assessment.threshold)
    return scores.clip(-_LARGEST, _LARGEST), np.where(assessment.conformity < by_score, by_score, -1)


def describe_neighbours(assessment: Assessment, heard: int) -> dict[str, Any] | None:
    """None unless the model gives each neighbour a mass."""
    evidence = assessment.evidence
    if evidence.bandwidths is None:
        return None
    return {"heard": heard, "alpha": ALPHA, "bandwidth": evidence.bandwidths * evidence.unit}
