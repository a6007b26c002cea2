"""MDRL of a visitor's own dataset, with its pictures and downloads."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from core import Dataset, mdrl_report
from core.belief import imprecision
from core.data import DOMINANT, dominant_feature, flat_view, ids_of, made_with, standardise, subsample, to_latex
from core.rich_labels import LEAST_INTERVAL_ROWS, weights_for
from dashboard.hosts.streamlit import component
from dashboard.page_parts import markup, scripts
from dashboard.page_parts.settings import PageSettings
from dashboard.page_parts.shell import controls
from dashboard.pictures.charts.report import estimates, weighted_rows
from dashboard.pictures.noise import picture as noise
from dashboard.pictures.noise.sweep import axis_title
from dashboard.pictures.shared.numbers import measured
from dashboard.pictures.shared.palette import Look, looks
from dashboard.settings.addresses import Setting
from dashboard.settings.data_sources import Source, first_class
from dashboard.settings.fields import Choice, Flag
from dashboard.streamlit_internals.snippets import copyable

SETTINGS = {
    "metric": Setting("Metric", noise.METRIC),
    "scaled": Setting("Standardise", Flag(), noise.HELP["scaled"]),  # a new file starts with it on: see ``sources``
}
_MOST_DRAWN = 2000
_MOST_KEPT = 8
_SEED = 0  # breaks ties between most probable classes
_INTERVAL = "95% interval"
_HEADINGS = {
    "refined": "Refined MDRL",
    "pignistic": "Most probable class",
    "exact_only": "Exact labels only",
    "global": "Global mean",
    "truth": "Ground truth",
    "weight": "Total weight",
}


def _computed(source: Source, metric: str, scaled: bool, refined: bool) -> pd.DataFrame:
    """Streamlit's caches would replay every step of the progress bar."""
    kept, data = st.session_state.setdefault("reports", {}), source.data
    if (key := (source.key, source.checks, metric, scaled, refined)) not in kept:
        bar, X = st.empty(), standardise(data.X) if scaled else data.X
        progress = partial(bar.progress, text=f"Measuring the distances between all {len(X):,} rows")
        kept[key] = mdrl_report(X, data.labels, data.y, metric, random_state=_SEED, progress=progress, refined=refined)
        bar.empty()
        if len(kept) > _MOST_KEPT:
            del kept[next(iter(kept))]
    return kept[key]


def _snippet(source: Source, metric: str, scaled: bool, refined: bool) -> str:
    lines = [
        *["from sklearn.preprocessing import StandardScaler"] * scaled,
        scripts.reading(source, "mdrl_report"),
        f"X = {'StandardScaler().fit_transform(data.X)' if scaled else 'data.X'}",
        f"report = mdrl_report(X, data.labels, data.y, metric={metric!r}{', refined=True' * refined})",
        "print(report.to_string())",
    ]
    return "\n".join(lines)


def as_text(report: pd.DataFrame) -> pd.DataFrame:
    bounds = zip(report.low, report.high, strict=True)
    columns = {
        "Class": report.index,
        "MDRL": report.mdrl.map(measured),
        _INTERVAL: ["–" if np.isnan(a) else f"{measured(a)} to {measured(b)}" for a, b in bounds],
        **{title: report[key].map(measured) for key, title in _HEADINGS.items() if key in report},
    }
    return pd.DataFrame(columns)


def show(settings: PageSettings, source: Source) -> None:
    data = source.data
    frame = [str(label) for label in data.labels.frame]
    with controls():
        metric = settings.control("metric", SETTINGS["metric"])
        classes = Choice(dict(zip(frame, frame, strict=True)), first_class(source))
        target = frame.index(settings.select("class", "Class in the picture", classes, width=190))
        scaled = settings.control("scaled", SETTINGS["scaled"])
        refined = noise.choose_refined(settings)
    report, styles = _computed(source, metric, scaled, refined), looks(frame)
    text = as_text(report)
    words, picture = st.columns(2, gap="medium")
    with words:
        _show_table("Mean distance within each class", text.drop(columns=_INTERVAL), styles)
        markup.remark(
            f"The distances are {'between standardised features' if scaled else 'in the own units of the features'}. "
            "MDRL is the mean distance within a class, each row weighing as much as its label supports that class. "
            "“Most probable class” first makes each label hard, by its pignistic probability. "
            "“Exact labels only” drops every label that is not certain of one class."
        )
        if refined:
            is_left_alone = report.refined.equals(report.mdrl)
            outcome = "Here it left the labels as they were, so it equals MDRL." if is_left_alone else ""
            markup.remark(f"Refined MDRL is {noise.HELP['refined']} It never changes a hard label. {outcome}")
    if not scaled and metric != "mahalanobis" and (dominant := dominant_feature(data.X)) is not None:
        markup.remark(
            f"“{dominant}” holds over {DOMINANT:.0%} of the variance, so it all but decides these distances. "
            "Standardise gives each feature the same say, as the paper and the page Label noise do."
        )
    if report.drop(columns=["low", "high"]).isna().any(axis=None):
        st.info("A dash stands where too few rows count for the class: a mean distance needs two.")
    origin = {"data": f"{data.name} ({source.key})", "rows": len(data.X)}
    method = {"metric": metric, "scaled": int(scaled), "seed": _SEED}
    reading = {"read": scripts.call(source)} if source.call else {}
    with controls():
        line = made_with(origin | method | reading)
        columns = {"dataset": data.name, "rows": len(data.X), "metric": metric, "standardised": scaled}
        markup.download_csv("Results (CSV)", "mdrl", lambda: report.reset_index().assign(**columns), line)
        latex = to_latex(text, f"{line}. The interval tells how MDRL would vary over samples, not where the truth is.")
        st.download_button("Results (LaTeX)", latex, "mdrl.tex", "text/x-tex", on_click="ignore")

    with picture:
        _show_weights(data, frame[target], scaled, made_with(origin | method | {"class": frame[target]}))
    component.plot(estimates(report, axis_title(metric, scaled)), made_with(origin | method))
    _show_intervals(report, text, styles)
    _show_imprecision(source)
    if source.call:
        st.header("The same numbers, from Python", anchor=False)
        copyable(_snippet(source, metric, scaled, refined))


def _show_weights(data: Dataset, name: str, scaled: bool, line: str) -> None:
    drawn = subsample(data, _MOST_DRAWN)
    look = next(look for look in looks(data.labels.frame) if look.name == name)
    view = flat_view(drawn.X, scaled).set_axis(ids_of(drawn))
    component.plot(weighted_rows(view, weights_for(drawn.labels, name), look), line)
    if len(drawn.X) < len(data.X):
        markup.remark(f"The picture shows a random {len(drawn.X):,} rows. The numbers use all {len(data.X):,}.")


def _show_table(title: str, text: pd.DataFrame, styles: list[Look]) -> None:
    rows = [[markup.chips([look]), *row[1:]] for look, row in zip(styles, text.to_numpy().tolist(), strict=True)]
    markup.table(title, list(text), rows)


def _show_intervals(report: pd.DataFrame, text: pd.DataFrame, styles: list[Look]) -> None:
    st.header("How MDRL would vary over other samples", anchor=False)
    intervals = text[["Class", "MDRL", _INTERVAL]].rename(columns={_INTERVAL: f"Approximate {_INTERVAL} of MDRL"})
    if report.low.notna().any():
        _show_table("Sampling intervals", intervals, styles)
    markup.remark(
        "The interval (a jackknife, our extension) is for the MDRL of many more rows, labelled in the same way. It is "
        "not meant to hold the ground truth: vague labels pull MDRL away from that, however many rows there are. "
        f"A class gets an interval only if at least {LEAST_INTERVAL_ROWS} rows count for it."
    )


def _show_imprecision(source: Source) -> None:
    found = imprecision(source.data.labels)
    st.header("How imprecise the labels are", anchor=False)
    header = ["Hard labels", "Partly informative", "Total ignorance", "Mean mass on sets", "Nonspecificity"]
    shares = [f"{found[key]:.1%}" for key in ("hard", "partial", "ignorant")]
    markup.table("Imprecision", header, [[*shares, measured(found.set_mass), measured(found.nonspecificity)]])
    markup.remark("Nonspecificity runs from 0, with all mass on single classes, to 1, when no label says anything.")
