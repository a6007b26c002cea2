"""The MDRL paper's experiments over all datasets."""

from typing import NamedTuple

import pandas as pd
import streamlit as st

from core.data import TITLES, made_with
from core.paper_values import DATASETS
from core.rich_labels import CLAIMS, NoiseCurve, describe, experiment
from dashboard.hosts.streamlit import component
from dashboard.page_parts import markup
from dashboard.pictures.charts import Chart
from dashboard.pictures.charts.experiments import PATTERNS, errors_by_dataset, methods_of, panel
from dashboard.pictures.noise.picture import HELP
from dashboard.pictures.shared.palette import METHODS
from dashboard.settings.data_sources import builtin

DRAWS = 100
_HEADLINE_LEVEL = 0.5
_FIGURES = {
    "estimate": "Fig. 1: MDRL between the ground truth and the global mean",
    "error": "Fig. 2: how far each method is from the truth (lower is better)",
}


class Run(NamedTuple):
    kind: str
    seed: int
    refined: bool

    def made_with(self, *names: str) -> str:
        """The line that a download of these datasets' results carries."""
        method = {"kind": self.kind, "seed": self.seed, "draws": DRAWS, "metric": "euclidean", "scaled": 1}
        return made_with({"data": ",".join(names), **method, **({"refined": 1} if self.refined else {})})


@st.cache_resource(max_entries=8 * len(TITLES), show_spinner=False)
def result(name: str, run: Run) -> tuple[NoiseCurve, dict[str, Chart]]:
    """A dataset's curve, and its panel of each figure."""
    curve = experiment(builtin(name).data, run.kind, DRAWS, run.seed, run.refined)
    return curve, {figure: panel(TITLES[name], curve, figure) for figure in _FIGURES}


def show_finding(curves: dict[str, NoiseCurve], run: Run) -> None:
    shares = {TITLES[name]: curve.errors().loc[_HEADLINE_LEVEL] / curve.truth for name, curve in curves.items()}
    errors = pd.DataFrame(shares).T.filter(list(PATTERNS))

    def closer(method: str, other: str) -> str:
        return f"{(errors[method] < errors[other] - 1e-9).sum()} of {len(errors)} datasets"

    component.plot(errors_by_dataset(errors, _HEADLINE_LEVEL), run.made_with(*curves))
    markup.sentence(
        f"With {_HEADLINE_LEVEL:.0%} of the labels made vague, MDRL's estimate of a class's spread is off by "
        f"{errors.mdrl.mean():.1%} on average, against {errors.noisy_labels.mean():.1%} for noisy labels, and is "
        f"the closer of the two on {closer('mdrl', 'noisy_labels')}. With exact labels only, the error is "
        f"{errors.exact_only.mean():.1%}, which beats MDRL on {closer('exact_only', 'mdrl')}."
    )
    scatter = pd.Series([curve.spreads.exact_only[_HEADLINE_LEVEL] / curve.truth for curve in curves.values()])
    markup.remark(
        "“Noisy labels” guesses a class for each vague label. “Exact labels only” drops the vague labels, and is not "
        "in the paper. As in the paper, each error is that of the mean over draws, which favours dropping: its single "
        f"draws have a standard deviation of {scatter.mean():.1%} of the truth. Under the noise “Border” in Settings, "
        "the rows nearest to another class turn vague first, so the rest are no fair sample."
    )
    if most := max(curve.refined_draws for curve in curves.values()):
        markup.sentence(
            f"Refined MDRL is {HELP['refined']} It is off by {errors.refined.mean():.1%} on average, "
            f"and closer than MDRL on {closer('refined', 'mdrl')}."
        )
        markup.remark(
            f"Refining takes longer, so it averages the first {most} draws at most, and one on a large dataset. "
            "These are the errors of that average. A single draw is further off, most of all where classes overlap."
        )


def show_panels(names: list[str], run: Run, chosen: dict[str, str]) -> None:
    """Each panel links to Label noise, which takes the ``chosen`` settings under the same names."""
    for figure, heading in _FIGURES.items():
        st.header(heading, anchor=False)
        markup.line_key(METHODS[method] for method in reversed(methods_of(figure, run.refined)))
        cards = st.container(key=f"cards-{figure}")
        link = chosen | {"baselines": "1"} if figure == "error" else chosen
        for name in names:
            _, panels = result(name, run)
            with cards.container(gap=None):
                st.page_link("app_pages/noise/page.py", label=TITLES[name], query_params={"data": name, **link})
                component.plot(panels[figure], run.made_with(name))


def show_claims(curves: dict[str, NoiseCurve]) -> None:
    rows = []
    for claim in CLAIMS:
        results = claim.results(curves)
        failing, total = [TITLES[name] for name, holds in results.items() if not holds], len(results)
        words = f"holds on {total - len(failing)} of {total}", f"fails on {len(failing)} of {total}"
        outcome = markup.verdict(claim.quantifier(results.values()), words)
        rows.append([claim.statement, markup.aside("", claim.method), outcome, ", ".join(failing)])
    markup.table("The paper's claims", ["The paper's claim", "Our test", "Result", "Not on"], rows, wordy=True)


def show_datasets(names: list[str]) -> None:
    def cells(numbers: tuple[int, int, int, float]) -> list[str]:
        return [*map(str, numbers[:3]), f"{numbers[3]:.2f}"]

    rows = []
    for name, title in TITLES.items():
        ours = cells(describe(builtin(name).data)) if name in names else [""] * 4
        pairs = zip(ours, cells(DATASETS[name]), strict=True)
        dataset = title if name in names else markup.aside(title, "not downloaded")
        rows.append([dataset, *(markup.aside(own, f"paper: {printed}" * (own != printed)) for own, printed in pairs)])
    markup.table("Table 2", ["Dataset", "Observations", "Classes", "Features", "Entropy"], rows)
