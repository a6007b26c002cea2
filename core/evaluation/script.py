"""An evaluation as a script of public names. Users' text enters it only through ``repr``."""

from ..data.dataset import Dataset
from .cross_validation import Plan

_SCRIPT = '''"""Cross-validate classifiers, as the step Evaluate of Belief Lab does. Run it beside the data."""

from fractions import Fraction
from math import ceil
{unzips}
import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from core import CautiousClassifier, EvidentialKNN, {imports}, set_scores, with_coverage

MADE_WITH = {made_with!r}
NEIGHBOURS = {plan.n_neighbors}
FOLDS = {plan.n_folds}
STANDARDISE = {plan.standardise}
SEED = {plan.seed}
REFINE = {plan.refine}
FAMILIAR = {plan.familiar}
COVERAGE = {plan.coverage}

data = {call}
truth = {truth}  # missing where it is not known


def largest(probability, draws):
    """Each row's most probable column. The largest draw wins a tie."""
    tied = probability >= probability.max(axis=1, keepdims=True) * (1 - 1e-11)
    return np.where(tied, draws, -1).argmax(axis=1)


classes = sorted(data.labels.frame)
X, labels = data.X.to_numpy(dtype=float), data.labels.extend(classes)
shape = (len(X), len(classes))
hard = largest(labels.pignistic(), np.random.default_rng([SEED, 0]).random(shape))
draws = np.random.default_rng([SEED, 1]).random(shape)
alone = np.eye(len(classes) + 1, dtype=bool)  # row k is the set of class k alone; the last column is UNKNOWN
known = truth.notna().to_numpy()

shared = {{"n_neighbors": NEIGHBOURS, "refine": REFINE}}
models = {{
    "Evidential k-NN": EvidentialKNN(**shared),
    "Cautious classifier": CautiousClassifier(random_state=SEED, **shared),
}}
if FAMILIAR:
    models["Cautious logistic model"] = CautiousClassifier("logistic", random_state=SEED, **shared)

scores = []
for train, test in StratifiedKFold(FOLDS, shuffle=True, random_state=SEED).split(X, hard):
    if COVERAGE:  # only rows with a true class can size the sets, or score them
        step = ceil(1 / (1 - Fraction(str(COVERAGE))))
        wanted = step * max(1, round(len(train) / 4 / step)) - 1  # about a quarter: at 90%, one of 9, 19, 29 and so on
        aside = np.random.default_rng([SEED, 2]).permutation(train[known[train]])[:wanted]
        train, test = np.setdiff1d(train, aside), test[known[test]]
        if not len(test):
            continue
    scaler = StandardScaler(with_mean=STANDARDISE, with_std=STANDARDISE).fit(X[train])
    training, points = scaler.transform(X[train]), scaler.transform(X[test])
    answers = {{}}
    for method, model in models.items():
        fitted = model.fit(training, labels[train])
        if COVERAGE:
            fitted = with_coverage(fitted, scaler.transform(X[aside]), truth.iloc[aside], COVERAGE)
        answers[method] = fitted.predict_proba(points), fitted.predict_set(points)
    plain = KNeighborsClassifier(n_neighbors=NEIGHBOURS).fit(training, hard[train])
    votes = np.zeros((len(test), len(classes)))
    votes[:, plain.classes_] = plain.predict_proba(points)
    answers["Plain k-NN"] = votes, alone[largest(votes, draws[test])]
    reference = truth.iloc[test] if COVERAGE or known.all() else labels[test]
    for method, (probability, sets) in answers.items():
        accuracy = set_scores(reference, alone[largest(probability, draws[test])], classes)["coverage"]
        of_sets = set_scores(reference, sets, classes)[["u65", "coverage", "size"]]
        scores.append({{"method": method, "accuracy": accuracy, **of_sets}})

results = pd.DataFrame(scores).groupby("method", sort=False).agg(["mean", "std"])
print(results.round(3).to_string())
'''


def script(data: Dataset, plan: Plan, call: str | None, made_with: str) -> str:
    """``call`` reads the data, as ``read_table('a.csv')`` does. Without one, the script holds the data itself."""
    imports = call.partition("(")[0] if call else "Dataset, Mass"
    unzips = "from zipfile import ZipFile\n" if call and "ZipFile(" in call else ""
    truth = "pd.Series([None] * len(data.X))" if data.y is None else "data.y"
    if call and data.y is None and data.known is not None:
        truth = "data.known.reindex(data.items)"
    call = call or _written_out(data)
    return _SCRIPT.format(unzips=unzips, imports=imports, made_with=made_with, plan=plan, call=call, truth=truth)


def _written_out(data: Dataset) -> str:
    labels = data.labels
    arguments = [
        f"pd.DataFrame({data.X.to_numpy().tolist()!r})",
        f"Mass({labels.frame!r}, {labels.focal_sets!r}, {labels.values.tolist()!r})",
        "None" if data.y is None else f"pd.Series({data.y.tolist()!r})",
    ]
    return "\n".join(["Dataset(", *(f"    {argument}," for argument in arguments), ")"])
