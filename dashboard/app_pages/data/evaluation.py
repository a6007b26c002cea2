"""The step Evaluate: its settings, its run, and the one result that a visitor keeps."""

from dataclasses import asdict

import streamlit as st

from core import InputError, evaluate
from core.data import made_with
from core.evaluation import Evaluation, Plan, known_classes, require_enough
from dashboard.page_parts import budget, markup
from dashboard.page_parts.settings import PageSettings
from dashboard.page_parts.shell import controls
from dashboard.settings.data_sources import SCALING, Source
from dashboard.settings.fields import SEED, Choice, Field, Flag, Number

from . import evaluation_results
from .scripts import evaluation_script

NEIGHBOURS = Number(1, 50, Plan.n_neighbors)
FOLDS = Number(2, 10, Plan.n_folds)
REFINED = Flag(Plan.refine)
COVERAGE = Choice({"none": "Not stated", "0.8": "80%", "0.9": "90%", "0.95": "95%"})
_REFINE_HELP = (
    "Our extension. Each vague label that is learnt from leans towards the classes of the nearest rows, where that "
    "is safe. Without it, the methods learn from the labels as they are, as plain k-NN always does."
)
_LOGISTIC_HELP = "Our extension. Adds a cautious classifier that takes its evidence from logistic regression."
_COVERAGE_HELP = (
    "Our extension. How often a set should hold the true class. Some rows with a true class are set aside to size "
    "the sets. They should be a random sample."
)
_SCALING_HELP = (
    "How much each feature counts in a distance. “Automatic” takes, in each fold, the scaling under which "
    "neighbouring rows agree best in their labels."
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
        against = {"scored against": "the true classes" if found.n_true else "the labels"}
        used = {"scaling used": "/".join(dict.fromkeys(found.scaling))}
        line = made_with(origin | asdict(plan) | used | against | ({"read": call} if call else {}))
        evaluation_results.show(source.data, found, plan, line)
        evaluation_results.offer_downloads(source.data, found, evaluation_script(source.data, plan, call, line), line)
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
    _read_old_link(settings)
    fields: dict[str, Field] = {
        "k": NEIGHBOURS,
        "folds": FOLDS,
        "seed": SEED,
        "scaling": SCALING,
        "coverage": COVERAGE,
        "fold_refined": REFINED,
        "logistic": Flag(),
    }
    for name, field in fields.items():
        settings.get(name, field)


def _read_old_link(settings: PageSettings) -> None:
    """The first release's links hold a switch in place of the scaling."""
    if switch := settings.texts.pop("fold_scaled", None):
        settings.texts.setdefault("scaling", {"0": "none", "1": "standard"}.get(switch, switch))


def _choose_coverage(settings: PageSettings, has_truth: bool) -> float | None:
    if not has_truth:
        settings.get("coverage", COVERAGE)
        return None
    chosen = settings.select("coverage", "Coverage", COVERAGE, width=150, help=_COVERAGE_HELP)
    return None if chosen == COVERAGE.default else float(chosen)


def _choose_plan(settings: PageSettings, has_truth: bool) -> Plan:
    _read_old_link(settings)
    return Plan(
        n_neighbors=settings.number("k", "Neighbours", NEIGHBOURS, width=130),
        n_folds=settings.number("folds", "Folds", FOLDS, width=130),
        random_state=settings.number("seed", "Seed", SEED, width=130),
        scaling=settings.select("scaling", "Scaling", SCALING, width=170, help=_SCALING_HELP),
        coverage=_choose_coverage(settings, has_truth),
        refine=settings.toggle("fold_refined", "Refine the labels", REFINED, help=_REFINE_HELP),
        logistic=settings.toggle("logistic", "Add logistic regression", Flag(), help=_LOGISTIC_HELP),
    )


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
        found = evaluate(source.data, **asdict(plan), progress=lambda done: bar.progress(done, words))
    except InputError:
        slot.empty()
        raise
    slot.empty()
    kept = _kept()
    kept.clear()
    kept[source.key, plan] = found
    budget.add_cached(budget.own_store(), "evaluation", budget.CachedResult(budget.weigh(found), kept.clear))
    return found
