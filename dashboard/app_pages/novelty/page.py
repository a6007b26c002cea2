import streamlit as st

from core.atypicality import OPERATORS, PAIRS
from core.evaluation import BASELINES
from dashboard.app_pages.novelty import comparison as novelty
from dashboard.page_parts.shell import page

LEAD = "Which method notices a new class?"


def show_methods() -> None:
    st.header("The methods", anchor=False)
    st.markdown(
        "This test is ours, not the papers'. All methods get the same splits, 70% of each known class to train on, and "
        "see only those rows when they scale and calibrate.\n\n"
        "These pair an operator with a decision rule, as Quost et al. (2020) do. The operator revises the evidence by "
        "the conformity C, which is 1 for an ordinary point and 0 for one unlike any sample."
    )
    pairs = []
    for pair in PAIRS.values():
        line = f"- **{pair.name}.** {pair.caption}"
        if OPERATORS[pair.operator].world == "closed" and pair.rule == "dominance":
            line += " It cannot say “unknown”."
        pairs.append(line)
    st.markdown("\n".join(pairs))
    st.markdown("They are compared with these methods.")
    st.markdown("\n".join(f"- **{baseline.name}.** {baseline.caption}" for baseline in BASELINES.values()))
    st.markdown(
        "Conformal prediction, by the library crepes, judges what is unusual on a third of the training rows, set "
        "aside. An empty set counts as “unknown”. Its error level is the flagged share.\n\n"
        "Scattered outliers fall evenly over a box around the data, so a few land among ordinary points."
    )


with page("novelty", "Novelty", LEAD) as settings:
    novelty.prepare(settings).show(settings)
    show_methods()
