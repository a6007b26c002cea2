"""What the parts of a user's classifier tell about how to seed it and teach it."""

from collections.abc import Iterator
from typing import Any

from sklearn import ensemble, naive_bayes
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.validation import has_fit_parameter

# These hold out no rows of their own. A subclass may, as LogisticRegressionCV does.
_TAKE_COPIES = {
    LogisticRegression,
    DecisionTreeClassifier,
    Pipeline,
    ensemble.ExtraTreesClassifier,
    ensemble.RandomForestClassifier,
    ensemble.VotingClassifier,
    naive_bayes.BernoulliNB,
    naive_bayes.CategoricalNB,
    naive_bayes.GaussianNB,
    naive_bayes.MultinomialNB,
}


def seeded(model: Any, seed: int) -> Any:
    """Give this seed to every part of the model that has none."""
    for part in _parts(model):
        if getattr(part, "random_state", seed) is None:
            part.random_state = seed
    return model


def is_frozen(classifier: Any) -> bool:
    return is_frozen(classifier[-1]) if isinstance(classifier, Pipeline) else isinstance(classifier, FrozenEstimator)


def weight_keyword(classifier: Any) -> str | None:
    """The argument of ``fit`` that is known to take the rows' weights to every model within."""
    if isinstance(classifier, Pipeline):
        name, last = classifier.steps[-1]
        keyword = weight_keyword(last)
        return keyword and f"{name}__{keyword}"
    models = [part for part in _parts(classifier) if hasattr(part, "predict")]
    return "sample_weight" if all(map(_takes_weights, [classifier, *models])) else None


def _takes_weights(model: Any) -> bool:
    return has_fit_parameter(model, "sample_weight") or type(model) is ensemble.VotingClassifier


def takes_copies(classifier: Any) -> bool:
    """Whether it is known never to test on some rows what it learnt from others.

    One that does would meet a row's copy under another class, and learn to distrust its right answers.
    """
    return all(map(_keeps_rows_together, _parts(classifier)))


def _keeps_rows_together(part: Any) -> bool:
    if type(part) in _TAKE_COPIES:
        return True
    if type(part) is ensemble.GradientBoostingClassifier:
        return part.n_iter_no_change is None
    if type(part) is ensemble.HistGradientBoostingClassifier:
        return not part.early_stopping
    only_transforms = hasattr(part, "transform") and not hasattr(part, "predict") and not hasattr(part, "cv")
    return only_transforms and type(part).__module__.startswith("sklearn.")


def _parts(value: Any) -> Iterator[Any]:
    """The estimators within, a search's grid too, and all else that takes a seed. What is frozen is left out."""
    if isinstance(value, dict):
        yield from _parts(list(value.values()))
    elif isinstance(value, list | tuple):
        for member in value:
            yield from _parts(member)
    elif isinstance(value, type | FrozenEstimator):
        return
    elif hasattr(value, "get_params"):
        yield value
        yield from _parts(value.get_params(deep=False))
    elif hasattr(value, "random_state"):
        yield value
