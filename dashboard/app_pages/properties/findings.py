"""Table 1 of the conformity paper as the checker finds it, and a sandbox for its counterexamples."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import check_properties, idm
from core.atypicality import DECISION_RULES, OPERATORS, PAIRS
from core.data import made_with
from core.paper_values import CONFORMITY_TABLE
from dashboard.hosts.streamlit import component
from dashboard.page_parts import markup
from dashboard.page_parts.settings import PageSettings
from dashboard.pictures.charts.properties import counterexample, kept_along_c
from dashboard.pictures.plane.lookup import DETAIL, PAIR, answer_table, describe
from dashboard.pictures.properties.comparison import find_break
from dashboard.pictures.shared.payload import Picture
from dashboard.settings.fields import Choice, Number

FRAME = ("a", "b", "c")
_EXAMPLE_CLASSES = ("apple", "pear", "plum")
EXAMPLE = Choice({counts: "{} apple, {} pear, {} plum".format(*counts) for counts in ("430", "610", "700", "322")})
COUNTS = {"na": Number(0, 100, 3), "nb": Number(0, 100, 1), "nc": Number(0, 100, 0)}


class Property(NamedTuple):
    number: int  # in the paper
    name: str
    promise: str
    statement: str


# By the checker's row.
PROPERTIES = {
    "preservation": Property(
        1,
        "Property 1",
        "keeps its preferences",
        "A belief that reaches a rival's plausibility still does once revised.",
    ),
    "strengthening": Property(
        2, "Property 2", "adds no known class", "As C falls, known classes can only leave the decision."
    ),
    "strengthening_with_unknown": Property(
        2, "Property 2, with unknown", "adds nothing", "As C falls, nothing joins the decision, not even unknown."
    ),
    "weakening": Property(
        3, "Property 3", "drops no known class", "As C falls, known classes can only join the decision."
    ),
}
PROPERTY = Choice({key: described.name for key, described in PROPERTIES.items()}, "strengthening_with_unknown")


@st.cache_resource(max_entries=len(PAIRS), show_spinner=False)
def checked(pair: str) -> pd.DataFrame:
    return check_properties(OPERATORS[PAIRS[pair].operator], DECISION_RULES[PAIRS[pair].rule])


def _differs_from_paper(key: str, name: str) -> bool:
    if key not in CONFORMITY_TABLE:
        return False
    _, ticked = CONFORMITY_TABLE[key]
    return checked(key).holds[name] != (PROPERTIES[name].number in ticked)


def show_cells(settings: PageSettings, chosen_pair: str, chosen_property: str) -> None:
    def cell(key: str, name: str) -> dict[str, bool | str]:
        note = "unlike the paper" if _differs_from_paper(key, name) else ""
        return {"holds": bool(checked(key).holds[name]), "note": note}

    columns = [{"key": name, **described._asdict()} for name, described in PROPERTIES.items()]
    rows = [
        {"key": key, "name": pair.name, "cells": [cell(key, name) for name in PROPERTIES]}
        for key, pair in PAIRS.items()
    ]
    content = {"columns": columns, "rows": rows, "row": chosen_pair, "property": chosen_property}
    component.show(Picture("properties/cells.js", content), settings, key="cells")


def show_paper_table() -> None:
    agreements = [not _differs_from_paper(key, name) for key in CONFORMITY_TABLE for name in PROPERTIES]
    markup.sentence(f"Our search agrees with the paper in {sum(agreements)} of {len(agreements)} checks.")
    rows, example = [], idm([3, 1, 0], frame=FRAME)
    for key, pair in PAIRS.items():
        at_zero = pair.decide(example, 0)
        kept = {"all known": at_zero[:-1].all(), "unknown": at_zero[-1]}
        decided: str = " and ".join(words for words, inside in kept.items() if inside)
        printed = "–"
        if key in CONFORMITY_TABLE:
            printed_set, ticked = CONFORMITY_TABLE[key]
            decided = markup.aside(decided, f"paper: {printed_set}")
            printed = " and ".join(map(str, sorted(ticked)))
        rows.append([pair.name, pair.caption, printed, decided, OPERATORS[pair.operator].world])
    header = ["Operator and rule", "What it does", "Properties in the paper", "Decision at C = 0", "World"]
    markup.table("Table 1", header, rows, wordy=True)


def show_search(settings: PageSettings, key: str, name: str, picture: DeltaGenerator) -> None:
    """A property that holds: what was searched, and the property at work on an example."""
    with picture:
        chart = st.container()
        example = settings.select("example", "The point's neighbours", EXAMPLE, width=220)
    m = idm(dict(zip(_EXAMPLE_CLASSES, map(int, example), strict=True)))
    with chart:
        component.plot(kept_along_c(m, key), made_with({"counts": EXAMPLE.options[example], "s": 2}))
    markup.sentence(
        f"It holds for {PAIRS[key].name}. {PROPERTIES[name].statement} "
        f"No counterexample exists among {checked(key).searched[name]}."
    )


def show_counterexample(settings: PageSettings, key: str, name: str, picture: DeltaGenerator) -> None:
    found, pair = checked(key).loc[name], PAIRS[key]
    m = idm(found.counts, found.s, FRAME)
    broken = find_break(m, pair, name, (found.c, found.c_prime))
    counted = ", ".join(f"{n} of {label}" for label, n in zip(FRAME, found.counts, strict=True))
    with picture:
        facts = {"pair": key, "property": name, "counts": counted, "s": f"{found.s:g}"}
        component.plot(counterexample(m, pair, broken), made_with(facts))
    markup.sentence(f"It fails for {pair.name}. {broken.in_words()}")
    with st.container(horizontal=True, vertical_alignment="center"):
        loaded = {**dict(zip(COUNTS, found.counts, strict=True)), "s": found.s, "c": found.c, "pair": key}
        st.button("Load it into the sandbox", "to-sandbox", on_click=settings.update, args=[loaded])
        markup.remark(
            f"The property reads: “{PROPERTIES[name].statement}” "
            f"This is its smallest counterexample. It counts {counted}, with s = {found.s:g}."
        )


def show_sandbox(settings: PageSettings, counts: list[int], s: float) -> None:
    table = answer_table(idm([counts], s, FRAME), np.array([sum(counts)]), s, exact=True)
    state = {"c": settings.get("c", Number(0, 1, 0.8, 0.01)), "pair": settings.get("pair", PAIR)}
    state["detail"] = settings.get("detail", DETAIL)
    state["class"] = settings.get("class", Number(1, len(FRAME), None))
    content = {"model": describe(FRAME, s), "table": table, "state": state}
    component.show(Picture("plane/sandbox.js", content), settings)
