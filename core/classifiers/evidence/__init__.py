"""The models of evidence, one to a file. Each gives the mass at a point, before an operator revises it."""

from typing import Any, Literal, NamedTuple

from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from . import counting, eknn, probabilities, radius, tree
from .model import Evidence

_STANDS_FOR_SAMPLES = "It counts no samples: its probabilities p stand for the shares of K samples."


class EvidenceModel(NamedTuple):
    name: str
    evidence: type[Evidence]
    size: str = "n_neighbors"  # the classifier's parameter whose value ``evidence`` gets
    caption: str = ""  # explains a mass that is not the IDM of counted samples
    neighbourhood: Literal["distance", "cell"] = "distance"  # what ``Evidence.neighbourhoods`` gives
    may_be_empty: bool = False  # whether a point can have no samples
    classifier: Any = None  # unfitted, if its probabilities take the place of counted samples

    @property
    def is_idm(self) -> bool:
        """Whether its mass is the IDM of counts. Only then do s and the counts explain the mass."""
        return self.evidence.is_idm

    @property
    def counts_samples(self) -> bool:
        """Whether those counts are of real samples, and so take few distinct values."""
        return self.is_idm and self.classifier is None


EVIDENCE: dict[str, EvidenceModel] = {
    "neighbours": EvidenceModel("Nearest neighbours", counting.Counting),
    "tree": EvidenceModel("Decision tree", tree.Leaves, "max_depth", neighbourhood="cell"),
    "radius": EvidenceModel("Radius", radius.Radius, "radius", may_be_empty=True),
    "eknn": EvidenceModel(
        "Evidential k-NN",
        eknn.FadingNeighbours,
        caption="Each of the K nearest samples is evidence for its label, and the nearer it is, the more reliable. "
        "Dempster's rule combines them, and what they leave open goes to Ω, any known class.",
    ),
    "logistic": EvidenceModel(
        "Logistic regression",
        probabilities.Unitless,
        caption="Logistic regression draws straight borders between classes, and grows surer away from those borders. "
        + _STANDS_FOR_SAMPLES,
        classifier=make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)),
    ),
    "forest": EvidenceModel(
        "Random forest",
        probabilities.Unitless,
        caption=f"A random forest lets 100 decision trees vote. {_STANDS_FOR_SAMPLES}",
        classifier=RandomForestClassifier(),
    ),
}
