"""The step Evaluate: its settings, its run, and the one result that a visitor keeps."""

from dataclasses import asdict

import streamlit as st

from core import InputError, evaluate
from core.data import known_classes, made_with
from core.evaluation import Evaluation, Plan, require_enough
from dashboard.page_parts import budget, markup, scripts, sources
from dashboard.page_parts.settings import PageSettings
from dashboard.page_parts.shell import controls
from dashboard.settings.addresses import Setting
from dashboard.settings.data_sources import Source
from dashboard.settings.fields import SEED, Choice, Flag, Number
from dashboard.settings.model import Model, choose_model

from . import evaluation_results

COVERAGE = Choice({"none": "Not stated", "0.8": "80%", "0.9": "90%", "0.95": "95%"})
SETTINGS = {
    "folds": Setting("Folds", Number(2, 10, Plan.n_folds)),
    "seed": Setting("Seed", SEED),
    "coverage": Setting(
        "Coverage",
        COVERAGE,
        "Our extension. How often a set should hold the true class. Some rows with a true class are set aside to size "
        "the sets. They should be a random sample.",
    ),
    "fold_refined": Setting(
        "Refine the labels",
        Flag(Plan.refine),
        "Our extension. Each vague label that is learnt from leans towards the classes of the nearest rows, where "
        "that is safe. Without it, the methods learn from the labels as they are, as plain k-NN always does.",
    ),
    "logistic": Setting(
        "Add logistic regression",
        Flag(),
        "Our extension. Adds a cautious classifier that takes its evidence from logistic regression.",
    ),
}


def show(settings: PageSettings, source: Source) -> None:
    st.header("Evaluate", anchor=False)
    row = controls()
    try:
        with row:
            with st.popover("Model"), st.container(horizontal=True, vertical_alignment="bottom", width=560):
                model = choose_model(settings)
            plan = _choose_plan(settings, model, has_truth=bool(known_classes(source.data).count()))
        require_enough(source.data, plan)
        found = _kept().get((source.key, source.checks, model, plan))
        if row.button("Evaluate", type="primary", key="evaluate") and not found:
            found = _run(source, model, plan)
    except InputError as reason:
        st.info(markup.literal(str(reason)))
        return
    words = model.in_words(*found.scaling) if found else model.in_words()
    markup.remark(f"{source.data.name}. The cautious classifier is the model of Rows and Novelty: {words}.")
    if found:
        origin = {"data": f"{source.data.name} ({source.key})", "rows": len(source.data.X)}
        method = asdict(plan) | {"model": model.classifier_in_python()}
        against = {"scored against": "the true classes" if found.n_true else "the labels"}
        used = {"scaling used": "/".join(dict.fromkeys(found.scaling))}
        line = made_with(origin | method | used | against | ({"read": scripts.call(source)} if source.call else {}))
        evaluation_results.show(source.data, found, plan, line)
        evaluation_results.offer_downloads(source.data, found, script(source, model, plan, line), line)
        sources.show_link("rows", "See each row and its label on Rows", settings.dataset)
    elif st.session_state.get("stop evaluating"):
        markup.remark("Stopped before the end, so there is no result.")
    elif _kept():
        markup.remark("The data or the settings have changed. Press Evaluate for their results.")
    else:
        markup.remark(
            "How well can a classifier learn from these labels? The rows are shuffled and dealt into folds. Each fold "
            "is held out in turn, and its rows are classified from their nearest neighbours in the other folds."
        )


def script(source: Source, model: Model, plan: Plan, line: str) -> str:
    arguments = "".join(f", {name}={value!r}" for name, value in asdict(plan).items())
    lines = [
        scripts.reading(source, "CautiousClassifier", "evaluate"),
        f"MADE_WITH = {line!r}",
        f"model = {model.classifier_in_python()}",
        f"results = evaluate(data, model=model{arguments})",
        "print(results)\n",
    ]
    return "\n".join(lines)


def read_old_link(settings: PageSettings) -> None:
    """The first release's links hold a switch in place of the scaling."""
    if switch := settings.texts.pop("fold_scaled", None):
        settings.texts.setdefault("scaling", {"0": "none", "1": "standard"}.get(switch, switch))


def _choose_plan(settings: PageSettings, model: Model, has_truth: bool) -> Plan:
    shown = {name: settings.control(name, SETTINGS[name]) for name in SETTINGS if has_truth or name != "coverage"}
    coverage = shown.get("coverage", COVERAGE.default)
    return Plan(
        n_neighbors=dict(model.evidence).get("n_neighbors", Plan.n_neighbors),
        n_folds=shown["folds"],
        random_state=shown["seed"],
        scaling=model.scaling,
        coverage=None if coverage == COVERAGE.default else float(coverage),
        refine=shown["fold_refined"],
        logistic=shown["logistic"],
    )


def _kept() -> dict[tuple[str, str, Model, Plan], Evaluation]:
    """The last result, under the data, the model and the plan that made it. The budget may empty it."""
    return st.session_state.setdefault("evaluation", {})


def _run(source: Source, model: Model, plan: Plan) -> Evaluation:
    """Any click starts the page afresh, and so ends this run at its next checkpoint. Stop needs to do no more."""
    slot, words = st.empty(), f"Classifying all {len(source.data.X):,} rows by {len(plan.methods)} methods"
    with slot.container():
        bar = st.progress(0.0, words)
        st.button("Stop", key="stop evaluating")
    try:
        found = evaluate(
            source.data, model=model.classifier(), **asdict(plan), progress=lambda done: bar.progress(done, words)
        )
    finally:
        slot.empty()
    kept = _kept()
    kept.clear()
    kept[source.key, source.checks, model, plan] = found
    budget.count_cached("evaluation", found, kept.clear)
    return found
