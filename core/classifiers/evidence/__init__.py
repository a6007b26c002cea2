"""The models of evidence, one to a file. Each gives the mass at a point, before an operator revises it."""

from . import eknn, neighbours, probabilities, radius, tree
from .model import Evidence, EvidenceModel, Query, Size, Training

__all__ = ["EVIDENCE", "Evidence", "EvidenceModel", "Query", "Size", "Training"]

EVIDENCE: dict[str, EvidenceModel] = {
    "neighbours": neighbours.MODEL,
    "tree": tree.MODEL,
    "radius": radius.MODEL,
    "eknn": eknn.MODEL,
    "logistic": probabilities.LOGISTIC,
    "forest": probabilities.FOREST,
}
