"""The step Evaluate: its settings, its run, and the one result that a visitor keeps."""

from dataclasses import asdict

import streamlit as st

from core import InputError
from core.data import made_with
from core.evaluation import Evaluation, Plan, evaluate, known_classes, require_enough, script
from dashboard.page_parts import budget, markup
from dashboard.page_parts.settings import PageSettings
from dashboard.page_parts.shell import controls
from dashboard.settings.data_sources import Source
from dashboard.settings.fields import SEED, Choice, Field, Flag, Number

from . import evaluation_results, uploads

NEIGHBOURS = Number(1, 50, Plan.n_neighbors)
FOLDS = Number(2, 10, Plan.n_folds)
SCALED = Flag(Plan.standardise)
COVERAGE = Choice({"none": "Not stated", "0.8": "80%", "0.9": "90%", "0.95": "95%"})
_REFINE_HELP = (
    "Our extension. Each vague label that is learnt from leans towards the classes of the nearest rows, "
    "unless the features say too little. Plain k-NN keeps the labels as they are."
)
_FAMILIAR_HELP = "Our extension. Adds a cautious classifier that takes its evidence from logistic regression."
_COVERAGE_HELP = (
    "Our extension. How often a set should hold the true class. Some rows with a true class are set aside to size "
    "the sets. They should be a random sample."
)
_SCALED_HELP = (
    "Gives each feature the same say, by its mean and spread in the rows that are learnt from. "
    "Turn it off if the features share one unit, as principal components do."
)


def show(settings: PageSettings, source: Source, call: str | None) -> None:
    st.header("Evaluate", anchor=False)
    row = controls()
    with row:
        plan = _choose_plan(settings, has_truth=bool(known_classes(source.data).count()))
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
        against = {
            "scored against": "the labels" if source.data.y is None and not plan.coverage else "the true classes"
        }
        line = made_with(origin | asdict(plan) | against | ({"read": call} if call else {}))
        items, code = _items(source), script(source.data, plan, call, line)
        evaluation_results.show(source.data, found, line)
        evaluation_results.offer_downloads(source.data, found, items, code, line)
        evaluation_results.show_contradicted(source.data, found, items)
    elif st.session_state.get("stop evaluating"):
        markup.remark("Stopped before the end, so there is no result.")
    elif _kept():
        markup.remark("The data or the settings have changed. Press Evaluate for their results.")
    else:
        markup.remark(
            "How well can a classifier learn from these labels? The rows are shuffled and dealt into folds. Each fold "
            "is held out in turn, and its rows are classified from their nearest neighbours in the other folds."
        )


def keep_settings(settings: PageSettings) -> None:
    """Read the settings without their controls, so that a link's values wait for a file."""
    fields: dict[str, Field] = {
        "k": NEIGHBOURS,
        "folds": FOLDS,
        "seed": SEED,
        "fold_scaled": SCALED,
        "coverage": COVERAGE,
    }
    for name, field in (fields | {"fold_refined": Flag(), "logistic": Flag()}).items():
        settings.get(name, field)


def _choose_coverage(settings: PageSettings, has_truth: bool) -> float | None:
    if not has_truth:
        settings.get("coverage", COVERAGE)
        return None
    chosen = settings.select("coverage", "Coverage", COVERAGE, width=150, help=_COVERAGE_HELP)
    return None if chosen == COVERAGE.default else float(chosen)


def _choose_plan(settings: PageSettings, has_truth: bool) -> Plan:
    return Plan(
        n_neighbors=settings.number("k", "Neighbours", NEIGHBOURS, width=130),
        n_folds=settings.number("folds", "Folds", FOLDS, width=130),
        seed=settings.number("seed", "Seed", SEED, width=130),
        coverage=_choose_coverage(settings, has_truth),
        standardise=settings.toggle("fold_scaled", "Standardise in each fold", SCALED, help=_SCALED_HELP),
        refine=settings.toggle("fold_refined", "Refine the labels", Flag(), help=_REFINE_HELP),
        familiar=settings.toggle("logistic", "Add logistic regression", Flag(), help=_FAMILIAR_HELP),
    )


def _items(source: Source) -> list[str] | None:
    """What the rows are called, if they were fused from answers."""
    upload = uploads.current()
    study = upload.outcome.study if upload and upload.outcome else None
    return list(study.answers.items) if study and study.data.X is source.data.X else None


def _kept() -> dict[tuple[str, Plan], Evaluation]:
    """The last result, under the data and the plan that made it. The budget may empty it."""
    return st.session_state.setdefault("evaluation", {})


def _run(source: Source, plan: Plan) -> Evaluation:
    """Any click starts the page afresh, and so ends this run at its next checkpoint. Stop needs to do no more."""
    slot, words = st.empty(), f"Classifying all {len(source.data.X):,} rows by {len(plan.methods)} methods"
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
    budget.add_cached(budget.own_store(), "evaluation", budget.CachedResult(budget.weigh(found), kept.clear))
    return found
