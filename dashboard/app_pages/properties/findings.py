"""Table 1 of the conformity paper as the checker finds it, and a sandbox for its counterexamples."""

from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd
import streamlit as st

from core import check_properties, idm
from core.atypicality import OPERATORS, PAIRS, RULES
from core.data import made_with
from core.paper_values import CONFORMITY_TABLE
from dashboard.hosts.streamlit import component
from dashboard.pictures.charts.counterexample import counterexample
from dashboard.pictures.charts.findings import kept_along_c
from dashboard.pictures.plane.answers import PAIR, answer_table, describe
from dashboard.pictures.shared.fields import Choice, Number
from dashboard.pictures.shared.payload import Picture
from dashboard.ui import markup
from dashboard.ui.settings import PageSettings

FRAME = ("a", "b", "c")
_EXAMPLE_CLASSES = ("apple", "pear", "plum")
EXAMPLE = Choice({counts: "{} apple, {} pear, {} plum".format(*counts) for counts in ("430", "610", "700", "322")})
COUNTS = {"na": Number(0, 100, 3), "nb": Number(0, 100, 1), "nc": Number(0, 100, 0)}
# The checker's row for each column of the table: the paper's number, our heading, and the statement.
PROPERTIES = {
    "preservation": (1, "1: preferences kept", "A belief that reaches a rival's plausibility still does once revised."),
    "strengthening": (2, "2: on known classes", "As C falls, known classes can only leave the decision."),
    "strengthening_with_unknown": (2, "2: with unknown", "As C falls, nothing joins the decision, not even unknown."),
    "weakening": (3, "3: weakening", "As C falls, known classes can only join the decision."),
}
PROPERTY = Choice(
    {key: f"Property {heading}" for key, (_, heading, _) in PROPERTIES.items()}, "strengthening_with_unknown"
)


@st.cache_resource(max_entries=len(PAIRS), show_spinner=False)
def checked(pair: str) -> pd.DataFrame:
    return check_properties(OPERATORS[PAIRS[pair].operator], RULES[PAIRS[pair].rule])


def _having(name: str) -> str:
    *others, last = [pair.name for key, pair in PAIRS.items() if checked(key).holds[name]]
    return f"{', '.join(others)} and {last}" if others else last


def show_headline(example: str) -> None:
    agreements = [
        checked(key).holds[name] == (number in ticked)
        for key, (_, ticked) in CONFORMITY_TABLE.items()
        for name, (number, _, _) in PROPERTIES.items()
    ]
    markup.sentence(
        f"As a point gets stranger, {_having('weakening')} never drop a known class from their answer, while "
        f"{_having('strengthening')} never adds one. Our search agrees with the paper in {sum(agreements)} of "
        f"{len(agreements)} checks; the table below marks where it does not."
    )
    counts = dict(zip(_EXAMPLE_CLASSES, map(int, example), strict=True))
    component.plot(kept_along_c(counts), made_with({"counts": EXAMPLE.options[example], "s": 2}))


def show_table(chosen_pair: str, chosen_property: str) -> None:
    rows, example = [], idm([3, 1, 0], frame=FRAME)
    for key, pair in PAIRS.items():
        at_zero = pair.decide(example, 0)
        kept = {"all known": at_zero[:-1].all(), "unknown": at_zero[-1]}
        decided: str = " and ".join(words for words, inside in kept.items() if inside)
        cells = [markup.verdict(checked(key).holds[name]) for name in PROPERTIES]
        if key in CONFORMITY_TABLE:
            printed_set, ticked = CONFORMITY_TABLE[key]
            decided = markup.aside(decided, f"paper: {printed_set}")
            cells = [
                markup.aside(cell, f"paper: {'✓' if number in ticked else '✗'}")
                for cell, (number, _, _) in zip(cells, PROPERTIES.values(), strict=True)
            ]
        if key == chosen_pair:
            column = list(PROPERTIES).index(chosen_property)
            cells[column] = markup.Html(f'<span class="chosen-cell" aria-current="true">{cells[column]}</span>')
        rows.append([pair.name, *cells, decided, OPERATORS[pair.operator].world])
    headings = list(PROPERTY.options.values())
    markup.table("Table 1", ["Operator and rule", *headings, "Decision at C = 0", "World"], rows)


def _counted(counts: Iterable[int]) -> str:
    return ", ".join(f"{n} of {label}" for label, n in zip(FRAME, counts, strict=True))


def show_finding(key: str, name: str, load: Callable[..., None]) -> None:
    """What was searched, or else the smallest counterexample, which ``load`` sends to the sandbox."""
    found, pair = checked(key).loc[name], PAIRS[key]
    if found.holds:
        st.success(
            f"**It holds for {pair.name}.** {PROPERTIES[name][2]} No counterexample exists among {found.searched}."
        )
        return
    st.markdown(
        f"**It fails for {pair.name}.** The property reads: “{PROPERTIES[name][2]}”\n\n"
        f"The smallest counterexample counts {_counted(found.counts)}, with s = {found.s:g}. Compare "
        f"C = {found.c_prime:g} with C = {found.c:g}. Filled bars are in the decision."
    )
    loaded = {**dict(zip(COUNTS, found.counts, strict=True)), "s": found.s, "c": found.c, "pair": key}
    st.button("Load it into the sandbox", type="primary", on_click=load, args=[loaded])


def show_picture(key: str, name: str) -> None:
    """The smallest counterexample, if there is one."""
    found = checked(key).loc[name]
    if not found.holds:
        chart = counterexample(idm(found.counts, found.s, FRAME), PAIRS[key], (found.c, found.c_prime))
        facts = {"pair": key, "property": name, "counts": _counted(found.counts), "s": f"{found.s:g}"}
        component.plot(chart, made_with(facts))


def show_sandbox(settings: PageSettings, counts: list[int], s: float) -> None:
    table = answer_table(idm([counts], s, FRAME), np.array([sum(counts)]), s, exact=True)
    state = {"c": settings.get("c", Number(0, 1, 0.8, 0.01)), "pair": settings.get("pair", PAIR)}
    content = {"model": describe(FRAME, s), "table": table, "state": state}
    component.show(Picture("plane/sandbox.js", content), settings)
