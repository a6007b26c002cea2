"""Each item's answers beside their fusion, the most disputed items, and how far each annotator agrees."""

import numpy as np
import pandas as pd
import streamlit as st

from core import Mass
from core.belief import RULES
from core.data import counted, made_with
from dashboard.internals.snippets import copyable
from dashboard.pictures.shared.palette import looks
from dashboard.ui import markup

from . import uploads
from .answer_files import DEFAULT_RULE, Fusion
from .upload_reader import Upload

_MOST_DISPUTED = 10
_MOST_OFFERED = 1000
_MOST_ROWS = 200
_MOST_SETS = 12
_ROWS_WITHOUT_SCROLLING = 10


def show(upload: Upload, fusion: Fusion) -> None:
    call, rule = upload.python_call(), upload.options.get("rule", DEFAULT_RULE)
    line = made_with({"data": fusion.data.name, "rule": rule, "read": call})
    given, (items, annotators) = fusion.answers, fusion.agreement
    ranked = items.sort_values("dispute", ascending=False, kind="stable")
    st.header("From answers to labels", anchor=False)
    markup.remark(
        f"{counted(len(annotators), 'annotator')} gave {counted(len(given.item), 'answer')} about "
        f"{counted(int((items.answers > 0).sum()), 'item')}. An answer puts its certainty, as a mass, on the classes "
        "that it names, and the rest on “any class”. The rule fuses the answers about an item into its label."
    )
    _show_item(fusion, ranked.index, RULES[rule].name)
    left, right = st.columns(2, gap="medium")
    with left:
        _show_disputed(fusion, ranked)
        markup.download_csv("All items (CSV)", "items", lambda: _named(ranked, "item", given.items), line)
    with right:
        table = _named(annotators.sort_values("agreement", kind="stable"), "annotator", given.annotators)
        _show_annotators(table)
        markup.download_csv("All annotators (CSV)", "annotators", lambda: table, line)
    if fusion.data.X.columns.empty:  # otherwise the report has the snippet
        copyable(f"from core import read_answers\n\ndata = {call}\nprint(data.labels.to_pandas())")


def _named(table: pd.DataFrame, title: str, ids: list[str]) -> pd.DataFrame:
    return table.set_axis(pd.Index([ids[k] for k in table.index], name=title)).reset_index()


def _show_item(fusion: Fusion, ranked: pd.Index, rule_name: str) -> None:
    given, data = fusion.answers, fusion.data
    offered = [given.items[k] for k in ranked[:_MOST_OFFERED]]
    chosen = st.selectbox(
        "Item, the most disputed first",
        offered,
        key=f"item-{uploads.serial()}",
        accept_new_options=len(offered) < len(ranked),
        width=320,
    )
    if chosen not in given.items:
        st.info(markup.literal(f"There is no item “{chosen}”."))
        return
    item = given.items.index(chosen)
    rows = np.flatnonzero(given.item == item)
    left, right = st.columns(2, gap="medium")
    with left:
        st.subheader("Its answers", anchor=False)
        cells = [[given.annotators[given.annotator[row]], *_claim(given.masses[row])] for row in rows[:_MOST_ROWS]]
        _show_rows("Answers about the item", ["Annotator", "Answer", "Certainty"], cells, len(rows))
    with right:
        st.subheader(f"Their fusion: {rule_name}", anchor=False)
        masses = _largest_first(data.labels[item])
        cells = [[_set_cell(data.labels, classes), f"{mass:.3f}"] for classes, mass in masses[:_MOST_SETS]]
        _show_rows("The fused label", ["Classes", "Mass"], cells, len(masses))
        if data.y is not None:
            markup.remark(f"The true class is “{data.y.iloc[item]}”.")


def _largest_first(m: Mass) -> list[tuple[tuple[object, ...], float]]:
    sets, values = m.focal_sets, m.values
    return [(sets[k], values[k]) for k in np.argsort(-values, kind="stable") if values[k] > 0]


def _claim(answer: Mass) -> list[str]:
    """The set that an answer names, and its certainty."""
    for classes, mass in _largest_first(answer):
        if len(classes) < len(answer.frame):
            return [_set_cell(answer, classes), f"{mass:.3f}"]
    return ["any class", "–"]


def _set_cell(m: Mass, classes: tuple[object, ...]) -> str:
    if len(classes) == len(m.frame):
        return "any class"
    return markup.chips(look for look in looks(m.frame) if look.name in classes) if classes else "no class (conflict)"


def _show_rows(title: str, header: list[str], rows: list[list[str]], total: int) -> None:
    with st.container(height=380 if len(rows) > _ROWS_WITHOUT_SCROLLING else "content", border=False):
        markup.table(title, header, rows)
    if len(rows) < total:
        markup.remark(f"These are the first {len(rows):,} of {total:,}.")


def _show_disputed(fusion: Fusion, ranked: pd.DataFrame) -> None:
    st.subheader("The most disputed items", anchor=False)
    markup.remark(
        "The conflict of two answers is the product of their certainties if they share no class, and otherwise 0. "
        "An item's dispute is the mean conflict over its pairs of answers. It is 1 if all are certain and no two "
        "share a class."
    )
    disputed = _named(ranked[ranked.dispute > 0].head(_MOST_DISPUTED), "item", fusion.answers.items)
    if disputed.empty:
        markup.remark("No two answers about an item contradict each other.")
        return
    rows = [[name, count, f"{dispute:.3f}"] for name, count, dispute in disputed.itertuples(index=False)]
    markup.table("Disputed items", ["Item", "Answers", "Dispute"], rows)


def _show_annotators(table: pd.DataFrame) -> None:
    st.subheader("How far each annotator agrees", anchor=False)
    markup.remark(
        "Each answer is compared with the average of the others' answers about that item, if there are any. "
        "Agreement is 1 if the two are the same, and 0 if they are certain of different classes (it is 1 minus "
        "their Jousselme distance). The table has each annotator's means, the lowest agreement first. "
        "Low agreement with low conflict marks someone who differs in caution more than in opinion. "
        "Agreeing is not the same as being right."
    )
    rows = [
        [row.annotator, f"{row.compared:,} of {row.answers:,}", _share(row.agreement), _share(row.conflict)]
        for row in table.head(_MOST_ROWS).to_records()
    ]
    _show_rows("Annotators", ["Annotator", "Compared", "Agreement", "Conflict"], rows, len(table))


def _share(value: float) -> str:
    return "–" if np.isnan(value) else f"{value:.3f}"
