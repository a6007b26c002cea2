"""What the step Evaluate found: a sentence and a picture, the scores, and downloads."""

from collections import Counter

import numpy as np
import pandas as pd
import streamlit as st

from core import Dataset
from core.data import ids_of, to_latex
from core.evaluation import CAUTIOUS, EVIDENTIAL, FEWEST_KNOWN, PLAIN, Evaluation, Plan
from core.readers import counted
from dashboard.hosts.streamlit import component
from dashboard.page_parts import markup
from dashboard.page_parts.shell import controls
from dashboard.pictures.charts.evaluation import how_often_right
from dashboard.settings.model import SCALED

_HEADINGS = {"accuracy": "Accuracy", "u65": "u65", "coverage": "Coverage", "size": "Set size"}
_MOST_LISTED = 10


def headline(table: pd.DataFrame, has_truth: bool) -> str:
    """The most accurate of our methods beside plain k-NN, with no winner where the folds vary by more."""
    ours = str(table.accuracy.drop(PLAIN).idxmax())
    accuracy, spread = table.accuracy, table.accuracy_sd[[ours, PLAIN]].max()
    subject = ours if ours == EVIDENTIAL else f"The {ours.lower()}"
    does = "finds the true class of" if has_truth else "agrees with the labels on"
    gap = accuracy[ours] - accuracy[PLAIN]
    if np.isclose(gap, 0):
        verdict = "they do equally well"
    elif abs(gap) <= spread:
        verdict = "the gap is within the spread from fold to fold"
    else:
        verdict = f"a {'gain' if gap > 0 else 'loss'} that is larger than the spread from fold to fold"
    shares = f"{accuracy[ours]:.1%} of the held-out rows, against {accuracy[PLAIN]:.1%} for plain k-NN"
    return f"{subject} {does} {shares}: {verdict}."


def coverage_headline(table: pd.DataFrame, asked: float) -> str:
    ours = str(table["size"].drop(PLAIN).idxmin())
    subject = ours if ours == EVIDENTIAL else f"the {ours.lower()}"
    return (
        f"Asked for {asked:.0%}, {subject} gives the smallest sets: {table['size'][ours]:.2f} classes on average, "
        f"which hold the true class of {table.coverage[ours]:.1%} of the held-out rows."
    )


def show(data: Dataset, found: Evaluation, plan: Plan, line: str) -> None:
    table, asked, has_truth = found.scores, plan.coverage, bool(found.n_true)
    markup.sentence(coverage_headline(table, asked) if asked else headline(table, has_truth))
    markup.remark(_preparation(found))
    component.plot(how_often_right(table, has_truth), line)
    for note in found.notes:
        st.info(markup.literal(note))
    headings = _headings(table)
    rows = [
        [method, *(markup.aside(f"{row[key]:.3f}", f"± {row[f'{key}_sd']:.3f}") for key in headings)]
        for method, row in table.iterrows()
    ]
    markup.table("Cross-validated scores", ["Method", *headings.values()], rows)
    markup.remark(f"Mean ± standard deviation over the folds, as the whiskers show. {_reference(data, found, asked)}")
    if found.coverage_by_class is not None:
        _show_by_class(found.coverage_by_class)
    with st.expander("What the methods and the scores are"):
        _explain()


def _headings(table: pd.DataFrame) -> dict[str, str]:
    return {key: title for key, title in _HEADINGS.items() if key in table}


def _preparation(found: Evaluation) -> str:
    """What was done to the features and the labels before the methods saw them."""

    def folds(count: int) -> str:
        return "every fold" if count == len(found.scaling) else counted(count, "fold")

    scalings = [f"{SCALED[kind]} in {folds(count)}" for kind, count in Counter(found.scaling).most_common()]
    scaled = f"Scaling: the features were {', and '.join(scalings)}."
    if not any(found.refined):
        return f"{scaled} The labels were not changed."
    return f"{scaled} In {folds(sum(found.refined))}, all methods but plain k-NN learnt from refined labels."


def _show_by_class(coverage: pd.DataFrame) -> None:
    worst = coverage.sort_values(CAUTIOUS, kind="stable").head(_MOST_LISTED)
    rows = [[name, f"{count:,}", *(f"{share:.0%}" for share in shares)] for name, count, *shares in worst.itertuples()]
    markup.table("Coverage by class", ["Coverage of the class", "Rows", *coverage.columns[1:]], rows)
    which = "The classes" if len(worst) == len(coverage) else f"The {len(worst)} classes"
    markup.remark(
        f"How often the set holds the class of a row. {which} that the cautious classifier covers least come first."
    )


def _explain() -> None:
    markup.remark(
        "Evidential k-NN combines its neighbours' labels as evidence, and trusts the nearer ones more. The cautious "
        "classifier by default averages them, and may add “unknown”. The cautious logistic model takes its evidence "
        "from logistic regression instead. All these answer with a set of classes. Plain k-NN sees only each "
        "label's most probable class, and answers with one class. Ties are drawn by lot."
    )
    markup.remark(
        "Accuracy: the method's single best class is right. Coverage: its set holds the right class. u65 gives 1 for "
        "the right class alone, 0.65 for a pair that holds it, less for a larger set, and 0 for a miss."
    )


def _reference(data: Dataset, found: Evaluation, asked: float | None) -> str:
    if asked:
        return (
            f"The scores are on the {found.n_true:,} rows with a true class. In each fold, some others "
            "of them size the sets, and no method learns from those. Plain k-NN promises no coverage."
        )
    if found.n_true:
        some = f" of the {found.n_true:,} rows that have one" if found.n_true < len(data.X) else ""
        return f"The methods learn from the labels, and are scored against the true classes{some}."
    ceiling = data.labels.pignistic().max(axis=1).mean()
    unscored = "" if "u65" in found.scores else " Vague labels cannot judge a set, so there is no u65 and no coverage."
    return (
        f"Fewer than {FEWEST_KNOWN} rows have a true class, so these scores measure agreement with the labels, which "
        "may be wrong. Each class counts as right with the probability that the row's label gives it. Accuracy can "
        f"thus reach about {ceiling:.2f} at most.{unscored}"
    )


def offer_downloads(data: Dataset, found: Evaluation, code: str, line: str) -> None:
    table = found.scores
    cells = {
        title: [f"{mean:.3f} ({spread:.3f})" for mean, spread in zip(table[key], table[f"{key}_sd"], strict=True)]
        for key, title in _headings(table).items()
    }
    latex = to_latex(
        pd.DataFrame({"Method": table.index, **cells}), f"{line}. Mean (standard deviation) over the folds."
    )
    predictions = found.predictions.set_axis(ids_of(data))
    with controls():
        markup.download_csv("Scores (CSV)", "scores", table.reset_index, line)
        st.download_button("Scores (LaTeX)", latex, "scores.tex", "text/x-tex", on_click="ignore")
        markup.download_csv(
            "Predictions (CSV)", "predictions", lambda: predictions.reset_index(allow_duplicates=True), line
        )
        st.download_button("Script (Python)", code, "evaluate.py", "text/x-python", on_click="ignore")
