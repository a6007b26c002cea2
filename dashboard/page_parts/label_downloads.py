"""The labels as given, with checks and refined; the checks; and the next items to check."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from core import AutoScaler, InputError, Mass, review_labels
from core.data import ids_of, is_checked, made_with, to_csv
from core.readers import corrections, counted, labels_table, require_readable
from core.rich_labels import refine_if_safe
from dashboard.pictures.rows.sample import MOST_ROWS, sample_of
from dashboard.settings.data_sources import Source
from dashboard.settings.model import SCALED

from . import checks, markup, sources
from .scripts import CHECKS_FILE

NEXT = 40


def refine(source: Source, scaling: str) -> tuple[Mass, bool, str]:
    """The labels, whether they could be refined, and the scaling."""
    scaler = AutoScaler(scaling).fit(source.data.X, source.data.labels)
    return *refine_if_safe(scaler.transform(source.data.X), source.data.labels), scaler.kind_


def next_to_check(source: Source) -> pd.DataFrame:
    """In the queue's order, which the labels as given decide. With its classes filled in, it loads as checks."""
    data = source.given
    rows = sample_of(replace(source, data=data)).data if data.X.shape[1] else data
    table = review_labels(rows.X.set_axis(ids_of(rows)), rows.labels)
    table = table.drop(ids_of(source.data)[is_checked(source.data)], errors="ignore").head(NEXT)
    table.insert(0, "class", "")
    return table.rename_axis("item").reset_index()


def offer(source: Source, scaling: str) -> None:
    facts = {"data": source.data.name} | ({"rule": source.study.rule} if source.study else {})
    try:
        require_readable(source.data)
        _offer_labels(source, scaling, facts)
    except InputError as reason:
        markup.remark(f"The labels cannot be downloaded. {reason}")
    with st.container(horizontal=True):
        if held := checks.held(source.digest):
            table = pd.DataFrame(held.items(), columns=["item", "class"])
            st.download_button("Your checks (CSV)", lambda: to_csv(table), CHECKS_FILE, "text/csv", on_click="ignore")
        markup.download_csv(f"Next {NEXT} to check (CSV)", "to-check", partial(next_to_check, source), made_with(facts))


def _offer_labels(source: Source, scaling: str, facts: dict[str, str]) -> None:
    given, data, notes = source.given, source.data, []
    versions = {"As given": given.labels} | ({"With checks": data.labels} if source.checks else {})
    with st.container(horizontal=True):
        markup.download_csv("Labels as given (CSV)", "labels", partial(labels_table, given), made_with(facts))
        if source.checks:
            facts = facts | {"checks": str(is_checked(data).sum())}
            markup.download_csv("With checks (CSV)", "labels-checked", partial(labels_table, data), made_with(facts))
        is_refined = bool(data.X.shape[1] and (data.labels.intervals()[0].max(axis=1) < 1).any())
        if is_refined and len(data.X) <= MOST_ROWS:  # more rows are refined only for the download
            labels, is_refined, scaling = sources.compute(refine, "Refining the labels", source, scaling)
            versions |= {"Refined": labels} if is_refined else {}
            how = f"Refined labels lean towards their neighbours' classes, with the features {SCALED[scaling]}."
            notes.append(how if is_refined else "The labels cannot be refined: their neighbours say too little.")
        if is_refined:
            line = made_with(facts | {"scaling": scaling})
            markup.download_csv(
                "Refined (CSV)", "labels-refined", lambda: labels_table(data, refine(source, scaling)[0]), line
            )
    if len(versions) > 1:
        changed, right, scored = np.array([corrections(given, data, labels) for labels in versions.values()]).T
        columns = {"Labels": versions, "Likeliest class changed": [f"{count:,.0f}" for count in changed]}
        if count := int(scored[0]):
            columns["Right"] = [markup.aside(f"{hits / count:.1%}", f"{hits:,.0f} of {count:,}") for hits in right]
            notes += [f"“Right” counts the {counted(count, 'unchecked row')} with a true class."] * bool(source.checks)
        markup.table("Labels before and after", list(columns), zip(*columns.values(), strict=True))
    markup.remark(
        " ".join(["Each row has its id, its likeliest class, where its label came from, and its masses.", *notes])
    )
