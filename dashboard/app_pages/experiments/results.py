"""The MDRL paper's experiments over all datasets."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.data import TITLES, made_with
from core.paper_values import DATASETS
from core.rich_labels import (
    CLAIMS,
    INNER_LEVELS,
    NoiseCurve,
    describe,
    experiment,
    kmeans_overtakes,
    relative_errors,
    wins_over_noisy_labels,
)
from dashboard.hosts.streamlit import component
from dashboard.page_parts import markup
from dashboard.pictures.charts import Chart
from dashboard.pictures.charts.experiments import FIGURES, methods_of, panel
from dashboard.pictures.charts.findings import errors_by_dataset
from dashboard.pictures.noise.picture import HELP, KIND
from dashboard.pictures.shared.numbers import measured
from dashboard.pictures.shared.palette import METHODS
from dashboard.settings.data_sources import builtin
from dashboard.settings.fields import SEED

_DRAWS = 100
_HEADLINE_LEVEL = 0.5
HEADINGS = {
    "estimate": "Fig. 1: MDRL between the ground truth and the global mean",
    "error": "Fig. 2: how far each method is from the truth (lower is better)",
}


@dataclass(frozen=True)
class Result:
    curve: NoiseCurve
    panels: dict[str, Chart]


@st.cache_resource(max_entries=8 * len(TITLES), show_spinner=False)
def result(name: str, kind: str, seed: int, refined: bool = False) -> Result:
    curve = experiment(builtin(name).data, kind, _DRAWS, seed, refined)
    return Result(curve, {figure: panel(TITLES[name], curve, figure) for figure in FIGURES})


def origin(names: list[str], kind: str, seed: int, refined: bool = False) -> str:
    """The line that a download of these datasets' results carries."""
    method = {"kind": kind, "seed": seed, "draws": _DRAWS, "metric": "euclidean", "scaled": 1}
    return made_with({"data": ",".join(names), **method, **({"refined": 1} if refined else {})})


def errors(curves: dict[str, NoiseCurve]) -> pd.DataFrame:
    """Each dataset's errors at the headline's level of noise, as shares of its truth."""
    rows = {TITLES[name]: curve.errors().loc[_HEADLINE_LEVEL] / curve.truth for name, curve in curves.items()}
    return pd.DataFrame(rows).T.filter(["mdrl", "refined", "noisy_labels", "exact_only"])


def _against_exact(found: pd.DataFrame) -> str:
    return (
        f"With exact labels only, the error is {found.exact_only.mean():.1%}, which beats MDRL on "
        f"{(found.exact_only < found.mdrl - 1e-9).sum()} of {len(found)}."
    )


@st.cache_resource(max_entries=8 * len(TITLES), show_spinner=False)
def _border_errors(name: str, seed: int) -> pd.Series:
    return relative_errors(builtin(name).data, _HEADLINE_LEVEL, "border", _DRAWS, seed)


def show_borders(names: list[str], seed: int) -> None:
    st.header("Our extension: labels that are vague at the borders", anchor=False)
    found = pd.DataFrame({TITLES[name]: _border_errors(name, seed) for name in names}).T
    component.plot(errors_by_dataset(found, _HEADLINE_LEVEL, "border errors"), origin(names, "border", seed))
    markup.sentence(
        "The paper picks the vague labels at random. Here the rows nearest to another class turn vague first, so the "
        f"rest are no fair sample. MDRL is off by {found.mdrl.mean():.1%} on average. {_against_exact(found)}"
    )


def show_finding(curves: dict[str, NoiseCurve], made_by: str) -> None:
    found = errors(curves)
    component.plot(errors_by_dataset(found, _HEADLINE_LEVEL), made_by)
    markup.sentence(
        f"With {_HEADLINE_LEVEL:.0%} of the labels made vague, MDRL's estimate of a class's spread is off by "
        f"{found.mdrl.mean():.1%} on average, against {found.noisy_labels.mean():.1%} for noisy labels, and is "
        f"the closer of the two on {(found.mdrl < found.noisy_labels).sum()} of {len(found)} datasets. "
        f"{_against_exact(found)}"
    )
    scatter = pd.Series([curve.spreads.exact_only[_HEADLINE_LEVEL] / curve.truth for curve in curves.values()])
    markup.remark(
        "“Noisy labels” guesses a class for each vague label. “Exact labels only” drops the vague labels, and is not "
        "in the paper. As in the paper, each error is that of the mean over draws, which favours dropping: its single "
        f"draws have a standard deviation of {scatter.mean():.1%} of the truth."
    )
    if most := max(curve.refined_draws for curve in curves.values()):
        markup.sentence(
            f"Refined MDRL is {HELP['refined']} It is off by {found.refined.mean():.1%} on average, "
            f"and closer than MDRL on {(found.refined < found.mdrl - 1e-9).sum()} of {len(found)} datasets."
        )
        markup.remark(
            f"Refining takes longer, so it averages the first {most} draws at most, and one on a large dataset. "
            "These are the errors of that average. A single draw is further off, most of all where classes overlap."
        )


def claims_in_words(curves: dict[str, NoiseCurve]) -> str:
    inside = sum(not len(curve.outside_band()) for curve in curves.values())
    better = sum(wins_over_noisy_labels(curve) == len(INNER_LEVELS) for curve in curves.values())
    return (
        f"MDRL stays between the ground truth and the global mean on {inside} of {len(curves)} datasets, and on "
        f"{better} it is closer to the truth than noisy labels, at each of 10%, 20%, …, 90% noise."
    )


def _link(name: str, kind: str, seed: int, baselines: bool, refined: bool) -> dict[str, str]:
    """A panel's view on Label noise. It always names the data: an empty link would open that page as it was left."""
    link = {"data": name}
    if kind != KIND.default:
        link["kind"] = kind
    if seed != SEED.default:
        link["seed"] = str(seed)
    if baselines:
        link["baselines"] = "1"
    if refined:
        link["refined"] = "1"
    return link


def show_datasets(names: list[str]) -> None:
    def row(name: str) -> list[str]:
        if name not in names:
            return [
                markup.aside(TITLES[name], "not downloaded"),
                *(markup.aside("", f"paper: {v}") for v in DATASETS[name]),
            ]
        *sizes, entropy = describe(builtin(name).data)
        *printed_sizes, printed_entropy = DATASETS[name]
        pairs = zip([*sizes, f"{entropy:.2f}"], [*printed_sizes, f"{printed_entropy:.2f}"], strict=True)
        return [TITLES[name], *(markup.aside(str(a), f"paper: {b}" * (a != b)) for a, b in pairs)]

    rows = [row(name) for name in TITLES]
    for column, start in zip(st.columns(2, gap="medium"), (0, 8), strict=True):
        with column:
            header = ["Dataset", "Observations", "Classes", "Features", "Entropy"]
            markup.table(f"Table 2, from {list(TITLES.values())[start]}", header, rows[start : start + 8])


def compute(
    names: list[str], kind: str, seed: int, bar: DeltaGenerator, refined: bool = False
) -> dict[str, NoiseCurve]:
    curves = {}
    for done, name in enumerate(names):
        bar.progress(done / len(names), f"Computing {TITLES[name]}: {_DRAWS} draws at 101 levels")
        curves[name] = result(name, kind, seed, refined).curve
    bar.empty()
    return curves


def show_panels(names: list[str], kind: str, seed: int, refined: bool) -> None:
    for figure, heading in HEADINGS.items():
        st.header(heading, anchor=False)
        markup.line_key(METHODS[method] for method in reversed(methods_of(figure, refined)))
        cards = st.container(key=f"cards-{figure}")
        for name in names:
            with cards.container(gap=None):
                link = _link(name, kind, seed, baselines=figure == "error", refined=refined)
                st.page_link("app_pages/noise/page.py", label=TITLES[name], query_params=link)
                component.plot(result(name, kind, seed, refined).panels[figure], origin([name], kind, seed, refined))


def show_claims(curves: dict[str, NoiseCurve]) -> None:
    rows = []
    for claim in CLAIMS:
        results = claim.results(curves)
        failing = [TITLES[name] for name, holds in results.items() if not holds]
        words = (
            f"holds on {len(results) - len(failing)} of {len(results)}",
            f"fails on {len(failing)} of {len(results)}",
        )
        outcome = markup.verdict(claim.quantifier(results.values()), words)
        rows.append([claim.statement, markup.aside("", claim.method), outcome, ", ".join(failing)])
    markup.table("The paper's claims", ["The paper's claim", "Our test", "Result", "Not on"], rows, wordy=True)


def show_summary(curves: dict[str, NoiseCurve]) -> None:
    rows = []
    for name, curve in curves.items():
        overtaken = kmeans_overtakes(curve)
        rows.append(
            [
                markup.aside(TITLES[name], f"class {curve.target}"),
                *(measured(value) for value in (curve.truth, curve.overall, curve.kmeans)),
                "never" if np.isnan(overtaken) else f"{overtaken:.0%}",
                f"{wins_over_noisy_labels(curve)} of {len(INNER_LEVELS)} levels",
            ]
        )
    header = [
        "Dataset",
        "Ground truth",
        "Global mean",
        "K-means",
        "K-means overtakes MDRL at",
        "MDRL beats noisy labels at",
    ]
    markup.table("Summary by dataset", header, rows)
