import streamlit as st

from dashboard.ui.shell import controls, page
from dashboard.views.novelty import comparison as novelty

LEAD = "Hide a class from training: which method notices it? This comparison is ours, not the papers'."

with page("novelty", "Novelty", LEAD) as settings:
    with controls():
        scene = novelty.prepare(settings)
    scene.show()
    st.header("The methods", anchor=False)
    st.markdown(
        "All get the same splits, 70% of each known class to train on, and see only those rows when they standardise "
        "and calibrate.\n"
        "- **Cf1, Cf2, Cf2 + trigger and Cf3** are the pairs of Quost et al. (2020). Cf1 cannot say “unknown”.\n"
        "- **Plain IDM** counts the same samples, and ignores the conformity.\n"
        "- **Distance rejection** answers “unknown” alone beyond a distance from the data, and as the IDM within it.\n"
        "- **Conformal** prediction, by the library crepes, keeps each class whose score is not unusual among a third "
        "of the training rows, set aside. An empty set counts as “unknown”. Its score is 1 minus the model's "
        "probability, or the distance to the class's three nearest rows. Its error level is the flagged share.\n\n"
        "Scattered outliers fall evenly over a box around the data, so a few land among ordinary points."
    )
