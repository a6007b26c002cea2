"""What the step Evaluate found: a sentence and a picture, the scores, downloads, and the labels to look at again."""

import numpy as np
import pandas as pd
import streamlit as st

from core import Dataset, Mass
from core.data import to_latex
from core.evaluation import EVIDENTIAL, PLAIN, Evaluation, contradicted, known_classes, predictions, summary
from core.readers import counted
from dashboard.hosts.streamlit import component
from dashboard.page_parts import markup
from dashboard.page_parts.shell import controls
from dashboard.pictures.charts.evaluation import how_often_right
from dashboard.pictures.shared.palette import looks

_HEADINGS = {"accuracy": "Accuracy", "u65": "u65", "coverage": "Coverage", "size": "Set size"}
_MOST_LISTED = 10
_MOST_SETS = 3  # of one label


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


def show(data: Dataset, found: Evaluation, line: str) -> None:
    table, asked = summary(found), found.plan.coverage
    has_truth = bool(asked) or data.y is not None
    markup.sentence(coverage_headline(table, asked) if asked else headline(table, has_truth))
    component.plot(how_often_right(table, has_truth), line)
    for note in found.notes:
        st.info(markup.literal(note))
    rows = [
        [method, *(markup.aside(f"{row[key]:.3f}", f"± {row[f'{key}_sd']:.3f}") for key in _HEADINGS)]
        for method, row in table.iterrows()
    ]
    markup.table("Cross-validated scores", ["Method", *_HEADINGS.values()], rows)
    markup.remark(f"Mean ± standard deviation over the folds. {_reference(data, asked)}")
    with st.expander("What the methods and the scores are"):
        _explain()


def _explain() -> None:
    markup.remark(
        "Evidential k-NN combines its neighbours' labels as evidence, and trusts the nearer ones more. The cautious "
        "classifier averages them, and may add “unknown”. The cautious logistic model takes its evidence from "
        "logistic regression instead. All these answer with a set of classes. Plain k-NN sees only each "
        "label's most probable class, and answers with one class. Ties are drawn by lot."
    )
    markup.remark(
        "Accuracy: the method's single best class is right. Coverage: its set holds the right class. u65 gives 1 for "
        "the right class alone, 0.65 for a pair that holds it, less for a larger set, and 0 for a miss."
    )


def _reference(data: Dataset, asked: float | None) -> str:
    if asked:
        return (
            f"The scores are on the {known_classes(data).count():,} rows with a true class. In each fold, some others "
            "of them size the sets, and no method learns from those. Plain k-NN promises no coverage."
        )
    if data.y is not None:
        return "The methods learn from the labels, and are scored against the true classes."
    ceiling = data.labels.pignistic().max(axis=1).mean()
    return (
        "True classes are missing, so these scores measure agreement with the labels, which may be wrong. Each class "
        "counts as right with the probability that the row's label gives it. Accuracy can thus reach "
        f"about {ceiling:.2f} at most."
    )


def offer_downloads(data: Dataset, found: Evaluation, items: list[str] | None, code: str, line: str) -> None:
    table = summary(found)
    cells = {
        title: [f"{mean:.3f} ({spread:.3f})" for mean, spread in zip(table[key], table[f"{key}_sd"], strict=True)]
        for key, title in _HEADINGS.items()
    }
    latex = to_latex(
        pd.DataFrame({"Method": table.index, **cells}), f"{line}. Mean (standard deviation) over the folds."
    )
    with controls():
        markup.download_csv("Scores (CSV)", "scores", table.reset_index, line)
        st.download_button("Scores (LaTeX)", latex, "scores.tex", "text/x-tex", on_click="ignore")
        markup.download_csv("Predictions (CSV)", "predictions", lambda: predictions(data, found, items), line)
        st.download_button("Script (Python)", code, "evaluate.py", "text/x-python", on_click="ignore")


def show_contradicted(data: Dataset, found: Evaluation, items: list[str] | None) -> None:
    st.header("Labels that the features contradict", anchor=False)
    rows = contradicted(found)
    meaning = (
        "A row's conflict runs from 0 to 1. It is how far its label rules out what evidential k-NN predicts from the "
        "other rows, so a label that says only “any class” has none."
    )
    if not len(rows):
        markup.remark(f"{meaning} No row's conflict is above 0.5.")
        return
    markup.remark(
        f"{meaning} It is above 0.5 for {counted(len(rows), 'row')} of {len(data.X):,}, and the worst stand here. "
        "Check them: the label may be wrong, or the row unusual. Rows count from 1, among those that were loaded."
    )
    rows = rows[:_MOST_LISTED]
    chip = {look.name: markup.chips([look]) for look in looks(data.labels.frame)}
    columns = {
        "Row": rows + 1,
        "Item": [items[row] for row in rows] if items else None,
        "Conflict": [f"{conflict:.2f}" for conflict in found.conflict[rows]],
        "Its label": [_in_short(data.labels[row]) for row in rows],
        "The features say": [chip[str(found.classes[best])] for best in found.best[EVIDENTIAL][rows]],
        "True class": None if data.y is None else [chip.get(str(name), name) for name in data.y.iloc[rows]],
    }
    shown = {title: cells for title, cells in columns.items() if cells is not None}
    markup.table("Contradicted labels", list(shown), zip(*shown.values(), strict=True), wordy=True)


def _in_short(label: Mass) -> str:
    """A label's heaviest sets, such as “apple 0.80, any class 0.20”."""
    order = np.argsort(-label.values, kind="stable")[: np.count_nonzero(label.values.round(2))]
    focal_sets, parts = label.focal_sets, []
    for place in order[:_MOST_SETS]:
        members = focal_sets[place]
        name = "any class" if len(members) == len(label.frame) else " or ".join(map(str, members))
        parts.append(f"{name or 'no class'} {label.values[place]:.2f}")
    if len(order) > _MOST_SETS or not parts:
        parts.append("…")
    return ", ".join(parts)
