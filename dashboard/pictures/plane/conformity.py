"""What the browser needs to show where C comes from. ``payloads.js`` gives the shapes."""

from typing import Any

import numpy as np

from core.atypicality import Reading

_SPREADS_SHOWN = 5  # beyond the threshold, by when C has fallen below 0.04
_STEPS = 60
_LARGEST = 1e30  # single precision holds it


def describe_calibration(reading: Reading, score_name: str) -> dict[str, Any]:
    """The training samples' held-out scores, and points of the curve that turns a score into C."""
    conformity = reading.learnt.conformity
    threshold = reading.threshold
    fading = threshold + np.linspace(0, _SPREADS_SHOWN * (conformity.spread or 1), _STEPS)
    scores = np.concatenate([[min(conformity.ordinary[0], threshold)], fading])
    return {
        "name": score_name,
        "ordinary": conformity.ordinary.clip(-_LARGEST, _LARGEST),
        "scores": scores.tolist(),
        "c": conformity.by_score(scores, threshold).tolist(),
    }


def origins(reading: Reading) -> tuple[np.ndarray, np.ndarray]:
    """Each point's score, and the C that this alone would give where the far-away fade overrules it, or else -1."""
    scores = reading.strangeness
    by_score = reading.learnt.conformity.by_score(scores, reading.threshold)
    return scores.clip(-_LARGEST, _LARGEST), np.where(reading.conformity < by_score, by_score, -1)
