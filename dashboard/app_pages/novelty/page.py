import pandas as pd
import streamlit as st

from core.atypicality import PAIRS
from core.evaluation import BASELINES, METHODS, novelty
from dashboard.app_pages.novelty.comparison import Comparison, compare
from dashboard.hosts.streamlit import component
from dashboard.page_parts import markup, sources
from dashboard.page_parts.class_settings import places
from dashboard.page_parts.shell import page
from dashboard.pictures.charts.novelty import detections, landing, trade_off
from dashboard.settings.addresses import Setting
from dashboard.settings.data_sources import BUILT_IN
from dashboard.settings.fields import SEED, Choice, Number
from dashboard.settings.model import PAIR, choose_model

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
OFTEN = 0.05  # the share of empty neighbourhoods that calls for a warning


def show_caveats(found: Comparison, share: float) -> None:
    ordinary, novel = found.empty.ordinary, found.empty.novel
    empty = f"The neighbourhood is empty for {ordinary:.0%} of ordinary and {novel:.0%} of novel points."
    if ordinary > OFTEN:
        st.warning(f"{empty} There the IDM keeps every class. In Settings, try a larger radius or another model.")
    elif ordinary or novel:
        markup.remark(empty)
    for note in found.notes:
        markup.remark(note)
    if share < found.least_conformal_level:
        st.info(
            f"Too few rows calibrate conformal prediction for a level of {share:.0%}, so it keeps every class "
            f"and flags nothing. It needs a level of at least {found.least_conformal_level:.1%} here."
        )


def show_scores(table: pd.DataFrame, mean: pd.DataFrame, spread: pd.DataFrame, made_with: str) -> None:
    st.header("Scores", anchor=False)
    rows = [
        [name, *(markup.aside(f"{mean.at[key, c]:.2f}", f"± {spread.at[key, c]:.2f}") for c in COLUMNS)]
        for key, name in METHODS.items()
    ]
    markup.table("Scores of each method", ["Method", *COLUMNS.values()], rows)
    markup.remark(
        f"Mean ± standard deviation over {table.split.nunique()} splits; the last six columns are for "
        "ordinary points. Coverage: the set holds the right class. Determinacy: it holds one label. u65 and u80 "
        "give 1 for the right label alone, 0.65 or 0.80 with one other, and 0 for a miss. Unknown counts as a "
        "label, and is the right one for a novel point."
    )
    unrounded = pd.DataFrame({"Method": mean.index.map(METHODS)}, mean.index)
    for key, title in COLUMNS.items():
        unrounded[title], unrounded[f"{title} (sd)"] = mean[key], spread[key]
    with st.container(horizontal=True):
        markup.download_csv("This table (CSV)", "novelty-scores", lambda: unrounded, made_with)
        markup.download_csv("All results (CSV)", "novelty", lambda: table, made_with)


def show_methods() -> None:
    st.header("The methods", anchor=False)
    st.markdown(
        "This test is ours, not the papers'. All methods get the same splits, 70% of each known class to train on, and "
        "see only those rows when they scale and calibrate. The operators Cf1 to Cf3 of Quost et al. (2020) revise the "
        "evidence by the conformity C, which is 1 for an ordinary point and 0 for one unlike any sample."
    )
    st.markdown("\n".join(f"- **{method.name}.** {method.caption}" for method in (PAIRS | BASELINES).values()))
    st.markdown(
        "Conformal prediction is unrelated to C. The library crepes judges what is unusual on a third of the training "
        "rows, set aside. An empty set counts as “unknown”. Its error level is the flagged share.\n\n"
        "Scattered outliers fall evenly over a box around the data, so a few land among ordinary points."
    )


with page("novelty", "Novelty", "Which method notices a new class?") as settings:
    if (method := settings.texts.pop("method", "")) in PAIR.options:  # stored links name the pair so
        settings.texts.setdefault("pair", method)
    with settings.tucked_away("Settings"), st.container(horizontal=True, vertical_alignment="bottom", width=560):
        source = settings.source(reset=["novel"])
        options = {f"hide:{name}": f"Hide {name}" for name in source.data.labels.frame}
        field = Choice({**options, OUTLIERS: "Scatter outliers"}, list(options)[-1] if len(options) > 2 else OUTLIERS)
        novel = settings.control("novel", Setting("Novel points", field))
        model = choose_model(settings)
        splits = settings.control("splits", Setting("Splits", Number(2, 20, 10)))
        seed = settings.control("seed", Setting("Seed", SEED))
    hidden = None if novel == OUTLIERS else novel.removeprefix("hide:")
    share, made_with = model.flagged / 100, settings.made_with()
    asked = hidden, model.to_fit, tuple(sorted({*novelty.SHARES, share})), splits, seed
    found = settings.compute(compare, "Comparing the methods on every split", source, *asked)
    novel_points = "scattered outliers" if hidden is None else f"{hidden} hidden"
    settings.end_lead(f"{source.data.name}, with {novel_points}: {model.in_words(*found.scalings)}.")
    means, spreads = novelty.summarise(found.table)
    mean, spread = means.xs(share, level="share"), spreads.xs(share, level="share")

    component.plot(detections(mean), made_with)
    markup.sentence(
        f"{found.evidence_alone} {METHODS[model.pair]} flags {mean.detection[model.pair]:.0%} of them, "
        f"and {mean.false_alarm[model.pair]:.0%} of the ordinary ones."
    )
    show_caveats(found, share)
    markup.remark(
        "Novel points are unlike all that a method was trained on, and ordinary points come from its classes. Flagging "
        "everything would detect everything, so read both bars. Cf1 and the evidence alone have no “unknown” to give. "
        "The other operators use the same conformity, so they often tie. Each method is explained at the end."
    )
    component.plot(landing(mean), made_with)
    hide = hidden if hidden is None or source.key in BUILT_IN.options else places(source.data.labels.frame)[hidden]
    sources.show_link("rows", "See each row on Rows", settings.dataset | {"hide": hide or "none"})
    show_scores(found.table, mean, spread, made_with)
    component.plot(trade_off(means, spreads, share), made_with)
    markup.remark(
        f"Each curve runs over the flagged shares from 1% to 50%. The large marker is at {share:.0%}, with "
        "one standard deviation. Methods that flag the same points share one curve."
    )
    show_methods()
