"""What a crowd's answers say: how far they agree, who is reliable, what is unsettled, and which rule is best."""

import numpy as np
import streamlit as st

from core import InputError
from core.data import ids_of, is_checked, made_with
from core.readers import Study, counted
from dashboard.hosts.streamlit import component
from dashboard.page_parts import markup, scripts, sources
from dashboard.page_parts.settings import PageSettings
from dashboard.page_parts.shell import controls
from dashboard.pictures.charts.annotators import accuracies, confusion, counted_right
from dashboard.pictures.checks.labels import MOST_ITEMS, item_queue
from dashboard.settings.data_sources import Source
from dashboard.streamlit_internals.snippets import copyable

_MOST_OFFERED = 1000


def show(settings: PageSettings, source: Source, study: Study) -> None:
    line = made_with({"data": study.data.name, "rule": study.rule, "read": scripts.call(source)})
    views = {"Who is reliable": _show_annotators}
    if not study.data.X.shape[1]:
        views["Items to label again"] = lambda *_: _show_items(settings, source, study, line)
    if study.data.known is not None and len(study.data.known):
        views["Rules compared"] = _show_comparison
    views["From Python"] = lambda *_: _show_script(source)
    state = st.session_state  # Streamlit forgets the open tab in a run that does not draw the tabs
    if "crowd" not in state and state.get("crowd tab") in views:
        state["crowd"] = state["crowd tab"]
    for tab, (title, show_view) in zip(st.tabs([*views], key="crowd", on_change="rerun"), views.items(), strict=True):
        if tab.open:
            state["crowd tab"] = title
            with tab, st.spinner("Working it out"):
                try:
                    show_view(study, line)
                except InputError as reason:
                    st.info(markup.literal(str(reason)))
    if study.data.X.shape[1]:
        sources.show_link("rows", "Check each item and its answers on Rows", {"data": sources.address_key(source)})


def _show_script(source: Source) -> None:
    shown = "print(data.labels.to_pandas().set_axis(data.items))\nprint(data.annotators)\nprint(data.alpha)"
    copyable(f"{scripts.reading(source)}\n{shown}")


def agreement(study: Study) -> str:
    given, alpha = study.answers, study.data.alpha
    sizes = (
        f"{counted(len(np.unique(given.annotator)), 'annotator')} gave {counted(len(given.item), 'answer')} about "
        f"{counted(len(np.unique(given.item)), 'item')}."
    )
    if alpha is None:  # a note gives the cause
        return sizes
    if np.isnan(alpha):
        return f"{sizes} To measure their agreement takes answers that differ, and two about one item."
    return f"{sizes} Their agreement (Krippendorff's alpha) is {alpha:.2f}, where 0 is chance and 1 is perfect."


def _show_annotators(study: Study, line: str) -> None:
    table, confusions = study.observed
    if confusions.empty:
        raise InputError("To judge an annotator takes a true class, or a second answer about the same item.")
    wide, narrow = st.columns([3, 2], gap="medium")
    with narrow:
        picture = st.container()
        chosen = st.selectbox(
            "Annotator, the least reliable first",
            table.index[:_MOST_OFFERED],
            None,
            key="annotator",
            persist_state="session",
            placeholder="Everyone",
            accept_new_options=len(table) > _MOST_OFFERED,
        )
    chosen = chosen if chosen in table.index else None
    own = confusions if chosen is None else confusions[confusions.annotator == chosen]
    frame = list(study.answers.frame)
    counts = own.groupby(["class", "answer"])["count"].sum().unstack().reindex(frame, columns=frame).fillna(0)
    with wide:
        component.plot(accuracies(table, chosen), line)
        if chosen is not None:
            row = table.loc[chosen]
            markup.sentence(
                f"Of the answers of “{chosen}”, {counted_right(row)} match {row.against}. Over many more items, "
                f"that share is likely to lie between {row.low:.0%} and {row.high:.0%}."
            )
    with picture:
        component.plot(confusion(counts, chosen), line)
    markup.remark(
        "Both pictures count answers. An annotator is judged on the items that have a true class. One who answered "
        "none of those is judged by the others' vote, which may be wrong too. A set, or a tie in the vote, is shared "
        "among its classes. Each line is a 95% interval, which is long for someone with few answers."
    )
    with controls():
        markup.download_csv("All annotators (CSV)", "annotators", study.fused.annotators.join(table).reset_index, line)
        markup.download_csv("All confusions (CSV)", "confusions", confusions.copy, line)


def _show_items(settings: PageSettings, source: Source, study: Study, line: str) -> None:
    component.show(item_queue(source.given, source.answers, source.digest), settings, "items")
    if len(source.data.X) > MOST_ITEMS:
        markup.remark(f"The list has the {MOST_ITEMS:,} least sure of the {len(source.data.X):,} labels.")
    ranked = study.unsettled.rename_axis(ids_of(study.data).name)
    markup.download_csv("All items (CSV)", "items", lambda: ranked.reset_index(allow_duplicates=True), line)


def _show_comparison(study: Study, line: str) -> None:
    scores = study.comparison.sort_values(["accuracy", "brier"], ascending=[False, True], kind="stable")
    rows = [
        [name, _share(accuracy), _share(brier)]
        for name, accuracy, brier in scores[["name", "accuracy", "brier"]].itertuples(index=False)
    ]
    markup.table("Rules compared", ["Rule", "Accuracy", "Brier score"], rows)
    unchecked = ids_of(study.data)[~is_checked(study.data)]
    known = counted(0 if study.data.known is None else int(study.data.known.index.isin(unchecked).sum()), "item")
    markup.remark(
        f"Each rule is scored on the {known} whose true class you gave, and none is shown those classes. Accuracy is "
        "the share of them whose likeliest class is the true one. The Brier score is the squared error of the "
        "probabilities, so lower is better."
    )
    if refusals := [refusal for refusal in scores.refusal if refusal]:
        with st.expander("A dash marks a rule that gives no labels here"):
            markup.bullets(refusals)
    markup.download_csv("Comparison (CSV)", "rules", scores.reset_index, line)


def _share(value: float) -> str:
    return "–" if np.isnan(value) else f"{value:.3f}"
