"""The step Evaluate: its settings, its run, and the one result that a visitor keeps."""

from dataclasses import asdict

import streamlit as st

from core import InputError
from core.data import made_with
from core.evaluation import Evaluation, Plan, evaluate, require_enough, script
from dashboard.pictures.shared.fields import SEED, Flag, Number
from dashboard.pictures.shared.sources import Source
from dashboard.ui import budget, markup
from dashboard.ui.settings import PageSettings
from dashboard.ui.shell import controls

from . import evaluation_results, uploads

NEIGHBOURS = Number(1, 50, Plan.n_neighbors)
FOLDS = Number(2, 10, Plan.n_folds)
SCALED = Flag(Plan.standardise)
_SCALED_HELP = (
    "Gives each feature the same say, by its mean and spread in the rows that are learnt from. "
    "Turn it off if the features share one unit, as principal components do."
)


def show(settings: PageSettings, source: Source, call: str | None) -> None:
    st.header("Evaluate", anchor=False)
    markup.remark(
        "How well can a classifier learn from these labels? The rows are shuffled and dealt into folds. Each fold is "
        "held out in turn, and its rows are classified from their nearest neighbours in the other folds."
    )
    row = controls()
    with row:
        plan = _choose_plan(settings)
    try:
        require_enough(source.data, plan)
        found = _kept().get((source.key, plan))
        if row.button("Evaluate", type="primary", key="evaluate") and not found:
            found = _run(source, plan)
    except InputError as reason:
        st.info(markup.literal(str(reason)))
        return
    if found:
        origin = {"data": f"{source.data.name} ({source.key})", "rows": len(source.data.X)}
        against = {"scored against": "the labels" if source.data.y is None else "the true classes"}
        line = made_with(origin | asdict(plan) | against | ({"read": call} if call else {}))
        items, code = _items(source), script(source.data, plan, call, line)
        evaluation_results.show(source.data, found)
        evaluation_results.offer_downloads(source.data, found, items, code, line)
        evaluation_results.show_contradicted(source.data, found, items)
    elif st.session_state.get("stop evaluating"):
        markup.remark("Stopped before the end, so there is no result.")
    elif _kept():
        markup.remark("The data or the settings have changed. Press Evaluate for their results.")


def _choose_plan(settings: PageSettings) -> Plan:
    return Plan(
        n_neighbors=settings.number("k", "Neighbours", NEIGHBOURS, width=130),
        n_folds=settings.number("folds", "Folds", FOLDS, width=130),
        seed=settings.number("seed", "Seed", SEED, width=130),
        standardise=settings.toggle("fold_scaled", "Standardise in each fold", SCALED, help=_SCALED_HELP),
    )


def _items(source: Source) -> list[str] | None:
    """What the rows are called, if they were fused from answers."""
    upload = uploads.current()
    fusion = upload.outcome.fusion if upload and upload.outcome else None
    return fusion.answers.items if fusion and fusion.data.X is source.data.X else None


def _kept() -> dict[tuple[str, Plan], Evaluation]:
    """The last result, under the data and the plan that made it. The budget may empty it."""
    return st.session_state.setdefault("evaluation", {})


def _run(source: Source, plan: Plan) -> Evaluation:
    """Any click starts the page afresh, and so ends this run at its next checkpoint. Stop needs to do no more."""
    slot, words = st.empty(), f"Classifying all {len(source.data.X):,} rows by three methods"
    with slot.container():
        bar = st.progress(0.0, words)
        st.button("Stop", key="stop evaluating")
    try:
        found = evaluate(source.data, plan, lambda done: bar.progress(done, words))
    except InputError:
        slot.empty()
        raise
    slot.empty()
    kept = _kept()
    kept.clear()
    kept[source.key, plan] = found
    budget.add_spare(budget.own_shelf(), "evaluation", budget.Spare(budget.weigh(found), kept.clear))
    return found
