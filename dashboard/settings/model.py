"""The one model that Rows, Evaluate and Novelty share, and the settings that choose it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from core import CautiousClassifier, InputError
from core.atypicality import CALIBRATIONS, PAIRS, SCORES
from core.classifiers import EVIDENCE

from .addresses import Setting, Settings
from .fields import PRIOR, Choice, Number

PAGES = ("rows", "data", "novelty")
EVIDENCE_CHOICE = Choice({key: evidence.name for key, evidence in EVIDENCE.items()})
SCALING = Choice({"auto": "Automatic", "range": "From 0 to 1", "none": "As they are", "standard": "Standardised"})
SCALED = {"range": "scaled from 0 to 1", "none": "left as they are", "standard": "standardised"}
FLAGGED = Number(1, 50, 5)
PAIR = Choice({key: pair.name for key, pair in PAIRS.items()}, "cf2")
_LIBRARY = CautiousClassifier().get_params()
# By the classifier's parameter: its name in an address, and its control on standardised features.
_SIZES = {
    "n_neighbors": ("k", Setting("Neighbours K", Number(1, 50, 7))),
    "max_depth": ("depth", Setting("Tree depth", Number(1, 12, 3))),
    "radius": ("radius", Setting("Radius (st. dev.)", Number(0.05, 2, 0.4, 0.05))),
}

EVIDENCE_SETTINGS = {
    "model": Setting(
        "Model",
        EVIDENCE_CHOICE,
        "Which training samples have a say at a point. Logistic regression and the forest count none: their "
        "probabilities stand for the shares of K samples.",
    ),
    **dict(_SIZES.values()),
    "s": Setting(
        "Caution s",
        PRIOR,
        "The imprecise Dirichlet model (IDM) imagines s more samples of unknown class. "
        "A larger s gives wider intervals.",
    ),
}
SETTINGS = {
    **EVIDENCE_SETTINGS,
    "scaling": Setting(
        "Scaling",
        SCALING,
        "How much each feature counts in a distance. “Automatic” takes the scaling under which neighbouring training "
        "rows agree best in their labels. With a radius it standardises.",
    ),
    "score": Setting(
        "Conformity score",
        Choice({key: score.name for key, score in SCORES.items()}),
        "How far a place is from the data. The paper leaves this open: the scores are Belief Lab's extension.",
    ),
    "calibration": Setting(
        "Calibration",
        Choice(CALIBRATIONS, _LIBRARY["calibration"]),
        "What it means to flag a point. On the score, its C is below 1. On the decision, its answer holds “unknown”, "
        "which a point with no evidence can get whatever the share. Both are Belief Lab's extensions.",
    ),
    "flagged": Setting(
        "May be flagged (%)",
        FLAGGED,
        "At most this share of ordinary points get a C below 1 or, if calibrated on the decision, "
        "an answer that holds “unknown”.",
    ),
    "pair": Setting("Operator", PAIR, "How the conformity C revises the evidence, and the rule that then decides."),
}


@dataclass(frozen=True)
class Model:
    """``evidence`` holds the items of ``choose_evidence``. ``flagged`` is in percent."""

    evidence: tuple[tuple[str, Any], ...] = (("evidence", "neighbours"), ("n_neighbors", 7), ("s", 2.0))
    scaling: str = "auto"
    score: str = _LIBRARY["conformity"]
    calibration: str = _LIBRARY["calibration"]
    flagged: float = 5
    pair: str = PAIR.default

    @property
    def to_fit(self) -> "Model":
        """The same without the two settings that need no new fit."""
        return replace(self, flagged=Model.flagged, pair=Model.pair)

    def parameters(self) -> dict[str, Any]:
        pair = PAIRS[self.pair]
        conformity = {"conformity": self.score, "calibration": self.calibration, "flag_share": self.flagged / 100}
        return dict(self.evidence) | conformity | {"operator": pair.operator, "rule": pair.rule}

    def classifier(self) -> CautiousClassifier:
        return CautiousClassifier(**self.parameters())

    def in_words(self, *kinds: str) -> str:
        """Such as "nearest neighbours (K = 7), features standardised". ``kinds`` are the scalings that were used."""
        chosen = dict(self.evidence)
        evidence = EVIDENCE[chosen["evidence"]]
        symbol = "K" if evidence.size == "n_neighbors" else _SIZES[evidence.size][0]
        used = dict.fromkeys(kinds or [self.scaling])
        scaled = " or ".join(SCALED.get(kind, "scaled automatically") for kind in used)
        return (
            f"{evidence.name[0].lower()}{evidence.name[1:]} ({symbol} = {chosen[evidence.size]:g}), features {scaled}"
        )

    def classifier_in_python(self) -> str:
        changed = (f"{name}={value!r}" for name, value in self.parameters().items() if value != _LIBRARY[name])
        return f"CautiousClassifier({', '.join(changed)})"


def choose_evidence(settings: Settings, reset: Collection[str] = ()) -> dict[str, Any]:
    """The evidence, its size and s, as ``CautiousClassifier`` takes them. An edit of the first two undoes ``reset``."""
    values = settings.declare(EVIDENCE_SETTINGS)
    evidence = EVIDENCE[values["model"]]
    settings.control("model", EVIDENCE_SETTINGS["model"], "model", reset=reset)
    name, size = _SIZES[evidence.size]
    if evidence.classifier is not None:
        size = size._replace(label="Worth K samples")
    settings.control(name, size, "model", reset=reset)
    chosen = {"evidence": values["model"], evidence.size: values[name]}
    if not evidence.is_idm:
        return chosen
    settings.control("s", EVIDENCE_SETTINGS["s"], "model", format="%g")
    if values["s"] == 0 and evidence.may_be_empty:
        raise InputError(
            f"A {evidence.name.lower()} can hold no samples, and with s = 0 the IDM is then 0/0. Raise s above 0."
        )
    return chosen | {"s": values["s"]}


def choose_model(settings: Settings, live: Collection[str] = ()) -> Model:
    """Read the model and offer its controls, except those in ``live``, which a picture moves by itself."""
    values, evidence = settings.declare(SETTINGS), choose_evidence(settings)
    others = {name: values[name] for name in SETTINGS if name not in EVIDENCE_SETTINGS}
    for name in others:
        if name not in live:
            settings.control(name, SETTINGS[name], "model")
    if evidence["evidence"] == "radius" and others["scaling"] == "auto":  # a radius needs a known unit
        others["scaling"] = "standard"
    return Model(tuple(evidence.items()), **others)
