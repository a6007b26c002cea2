"""Methods compared on a hidden class, or on outliers."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd
import streamlit as st

from core import InputError
from core.atypicality import SCORES
from core.classifiers import EVIDENCE
from core.data import is_checked
from core.evaluation import METHODS, least_conformal_level, novelty
from dashboard.hosts.streamlit import component
from dashboard.page_parts import markup, sources
from dashboard.page_parts.class_settings import places
from dashboard.page_parts.settings import PageSettings
from dashboard.pictures.charts.findings import detections
from dashboard.pictures.charts.novelty import landing, trade_off
from dashboard.settings.data_sources import BUILT_IN, Source, live_sample
from dashboard.settings.fields import SEED, Choice, Number
from dashboard.settings.model import PAIR, SCALING, Model, choose_model

SPLITS = Number(2, 20, 10)
OUTLIERS = "outliers"
COLUMNS = {
    "detection": "Novel: detected",
    "novel_u65": "Novel: u65",
    "false_alarm": "False alarms",
    "coverage": "Coverage",
    "size": "Set size",
    "determinacy": "Determinacy",
    "u65": "u65",
    "u80": "u80",
}
_NEARBY = "The evidence of nearby samples"
_MOST_FITTED = 1500  # rows, for a classifier that every split fits several times
_WIDTH = 175  # of a control
_SLACK = 0.05  # a difference between two rates that the headline does not make much of


@dataclass(frozen=True)
class Comparison:
    table: pd.DataFrame
    mistaken_for: pd.Series
    least_conformal_level: float
    notes: list[str]
    empty: pd.Series  # the shares of ordinary and of novel points at which no sample counts
    speaker: str  # what the headline calls the evidence
    scalings: Counter[str]  # how many splits used each


@sources.cached(max_entries=32, show_spinner="Comparing the methods on every split")
def compare(
    source: Source, hidden: str | None, model: Model, shares: tuple[float, ...], splits: int, seed: int
) -> Comparison:
    features, n_classes = source.data.X.shape[1], len(source.data.labels.frame)
    score = SCORES[model.score]
    if score.most_live_features is not None and features > score.most_live_features:
        raise InputError(
            f"To stay live, the {score.name} score needs at most {score.most_live_features} features here. "
            "From Python, compare_novelty takes any number."
        )
    evidence = EVIDENCE[model.parameters()["evidence"]]
    most_rows = min(60_000 // n_classes, 1_000_000 // features)
    data, notes = live_sample(source, most_rows if evidence.classifier is None else min(most_rows, _MOST_FITTED))
    if hidden is not None and hidden not in set(data.y):
        raise InputError(f"Hiding “{hidden}” needs rows of that class, and it has none.")
    scalings: Counter[str] = Counter()
    table, mistaken, empty, first = [], [], [], None
    asked = hidden, model.classifier(), shares, splits, seed, model.scaling
    for trial in novelty.trials(data.X, data.y, *asked, is_checked(data)):
        scalings[trial.scaling] += 1
        table.append(novelty.scored(trial))
        mistaken.append(novelty.mistaken_for(trial))
        empty.append(pd.Series(trial.n_counted == 0).groupby(np.where(trial.novel, "novel", "ordinary")).mean())
        first = first or trial
    assert first
    if len(first.known) == 1:
        notes.append("Only one class is known, so the methods can differ only in what they flag.")
    return Comparison(
        novelty.joined(table),
        pd.DataFrame(mistaken).mean(),
        least_conformal_level(first.training_classes),
        notes,
        pd.DataFrame(empty).mean(),
        _NEARBY if evidence.classifier is None else f"{evidence.name} alone",
        scalings,
    )


@dataclass(frozen=True)
class Results:
    found: Comparison
    share: float
    pair: str
    on_rows: dict[str, str]  # the settings that show the same dataset and hidden class there
    made_with: str

    def show(self, settings: PageSettings) -> None:
        found, (means, spreads) = self.found, novelty.summarise(self.found.table)
        mean, spread = means.xs(self.share, level="share"), spreads.xs(self.share, level="share")
        answer = headline(mean, found.mistaken_for, self.share, found.speaker, self.pair)
        often_empty = found.empty.ordinary > _SLACK
        component.plot(detections(mean), self.made_with)
        markup.sentence(f"{_empty_neighbourhoods(found.empty)} {answer}" if often_empty else answer)
        if often_empty:
            st.warning(
                "With no sample to count, the IDM keeps every class. In Settings, try a larger radius or another model."
            )
        elif found.empty.any():
            markup.remark(_empty_neighbourhoods(found.empty))
        markup.remark(_scalings_used(found.scalings))
        for note in found.notes:
            markup.remark(note)
        if self.share < found.least_conformal_level:
            st.info(
                f"Too few rows calibrate conformal prediction for a level of {self.share:.0%}, so it keeps every class "
                f"and flags nothing. It needs a level of at least {found.least_conformal_level:.1%} here."
            )
        markup.remark(
            "Novel points are unlike all that a method was trained on, and ordinary points come from its classes. Cf1 "
            "and the evidence alone, which is what the model says, have no “unknown” to give. The other operators "
            "use the same conformity, so they often tie. Distance rejection says “unknown” beyond a distance from the "
            "data. Conformal prediction is unrelated to the conformity C. Each is explained at the end."
        )
        st.header("Where the novel points land", anchor=False)
        component.plot(landing(mean), self.made_with)
        sources.show_link("rows", "See each row on Rows", self.on_rows)
        st.header("Scores", anchor=False)
        rows = [
            [name, *(markup.aside(f"{mean.at[key, c]:.2f}", f"± {spread.at[key, c]:.2f}") for c in COLUMNS)]
            for key, name in METHODS.items()
        ]
        markup.table("Scores of each method", ["Method", *COLUMNS.values()], rows)
        markup.remark(
            f"Mean ± standard deviation over {found.table.split.nunique()} splits; the last six columns are for "
            "ordinary points. Coverage: the set holds the right class. Determinacy: it holds one label. u65 and u80 "
            "give 1 for the right label alone, 0.65 or 0.80 with one other, and 0 for a miss. Unknown counts as a "
            "label, and is the right one for a novel point."
        )
        with st.container(horizontal=True):
            markup.download_csv("This table (CSV)", "novelty-scores", lambda: scores(mean, spread), self.made_with)
            markup.download_csv("All results (CSV)", "novelty", lambda: found.table, self.made_with)
        trade_offs = [trade_off(means, spreads, self.share, up) for up in ("detection", "novel_u65")]
        component.plot_pair(*trade_offs, made_with=self.made_with)
        markup.remark(
            f"Each curve runs over the flagged shares from 1% to 50%. The large marker is at {self.share:.0%}, with "
            "one standard deviation. Methods that flag the same points share one detection curve."
        )


def prepare(settings: PageSettings) -> Results:
    if (method := settings.texts.pop("method", "")) in PAIR.options:  # stored links name the pair so
        settings.texts.setdefault("pair", method)
    with settings.tucked_away("Settings"), st.container(horizontal=True, vertical_alignment="bottom", width=560):
        source = settings.source(reset=["novel"])
        options = {f"hide:{name}": f"Hide {name}" for name in source.data.labels.frame}
        field = Choice({**options, OUTLIERS: "Scatter outliers"}, list(options)[-1] if len(options) > 2 else OUTLIERS)
        novel = settings.select("novel", "Novel points", field, width=_WIDTH)
        model = choose_model(settings)
        splits = settings.number("splits", "Splits", SPLITS, width=_WIDTH)
        seed = settings.number("seed", "Seed", SEED, width=_WIDTH)
    hidden = None if novel == OUTLIERS else novel.removeprefix("hide:")
    novel_points = "scattered outliers" if hidden is None else f"{hidden} hidden"
    share = model.flagged / 100
    found = compare(source, hidden, model.to_fit, tuple(sorted({*novelty.SHARES, share})), splits, seed)
    settings.end_lead(f"{source.data.name}, with {novel_points}: {model.in_words(*found.scalings)}.")
    hide = "none" if hidden is None else hidden
    if hidden is not None and source.key not in BUILT_IN.options:
        hide = places(source.data.labels.frame)[hidden]
    return Results(found, share, model.pair, settings.dataset | {"hide": hide}, settings.made_with())


def scores(mean: pd.DataFrame, spread: pd.DataFrame) -> pd.DataFrame:
    """The table on the page, unrounded, with each standard deviation beside its mean."""
    columns = {"Method": [METHODS[key] for key in mean.index]}
    for key, title in COLUMNS.items():
        columns |= {title: mean[key].tolist(), f"{title} (sd)": spread[key].tolist()}
    return pd.DataFrame(columns)


def headline(
    mean: pd.DataFrame, mistaken_for: pd.Series, share: float, speaker: str = _NEARBY, pair: str = PAIR.default
) -> str:
    """What the evidence alone and the chosen pair do, and which method does best within the false alarms allowed."""
    most = mistaken_for.max()
    kept = mistaken_for.index[mistaken_for.round(2) == round(most, 2)]
    if len(kept) == len(mistaken_for) > 1:
        named = "each known class"
    else:
        named = " and ".join(f"the class {name}" for name in kept) if len(kept) < 3 else f"each of {len(kept)} classes"
    return (
        f"{speaker} cannot say “unknown”: it keeps {named} for {most:.0%} of the novel points. "
        f"{METHODS[pair]} flags {mean.detection[pair]:.0%} of them, "
        f"and {mean.false_alarm[pair]:.0%} of the ordinary ones. "
        f"{_leaders(mean, share + _SLACK)}"
    )


def _leaders(mean: pd.DataFrame, most_alarms: float) -> str:
    """Flagging everything detects everything, so a method that raises too many false alarms cannot lead."""
    within = mean.false_alarm.round(2) <= round(most_alarms, 2)
    useful = mean[within & (mean.detection > mean.false_alarm + _SLACK)]
    if useful.empty:
        return f"No method tells novel from ordinary points with at most {most_alarms:.0%} false alarms."
    detection = useful.detection.round(2)
    best = useful[detection == detection.max()]
    verdict = f"Most detected: {_named(best)} ({best.detection.max():.0%}, with {_alarms(best)} false alarms)."
    noisy = mean[~within & (mean.detection.round(2) >= detection.max())]
    if noisy.empty:
        return verdict
    return f"{verdict} Left out for {_alarms(noisy)} false alarms: {_named(noisy)}."


def _named(methods: pd.DataFrame) -> str:
    return " / ".join(METHODS[key] for key in methods.index) if len(methods) < 5 else f"{len(methods)} methods alike"


def _alarms(methods: pd.DataFrame) -> str:
    return " to ".join(dict.fromkeys(f"{rate:.0%}" for rate in methods.false_alarm.agg(["min", "max"])))


def _scalings_used(scalings: Counter[str]) -> str:
    used = [f"“{SCALING.options[kind]}” in {n} of {scalings.total()} splits" for kind, n in scalings.most_common()]
    return f"The scaling of the features is {', and '.join(used)}."


def _empty_neighbourhoods(empty: pd.Series) -> str:
    return f"The neighbourhood is empty for {empty.ordinary:.0%} of ordinary and {empty.novel:.0%} of novel points."
