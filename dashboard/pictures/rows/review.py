"""Which labels are suspect. They are judged as given, so that the queue keeps its order while it is checked."""

import pandas as pd

from core import InputError, review_labels
from core.evaluation import SUSPECT
from dashboard.settings.addresses import Settings
from dashboard.settings.data_sources import Source

from .sample import as_given, sample_of

Review = dict[str, list[int]]  # ``Review`` of ``types.js``


def _review(source: Source) -> Review | None:
    data = sample_of(source).data
    try:
        table = review_labels(data.X.reset_index(drop=True), data.labels)
    except InputError:  # too few rows, and the labels can still be checked by hand
        return None
    return {
        "suspects": table.index[table["suspicion"] > SUSPECT].tolist(),
        "suggested": pd.Index(data.labels.frame).get_indexer(pd.Index(table["suggested"].sort_index())).tolist(),
    }


def review_of(settings: Settings, source: Source) -> Review | None:
    return settings.compute(_review, "Looking for suspect labels", as_given(source))
