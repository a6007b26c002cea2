import streamlit as st

from core.atypicality import PAIRS
from dashboard.internals.focus import focusing
from dashboard.pictures.plane.answers import PAIR
from dashboard.pictures.shared.fields import PRIOR
from dashboard.ui.markup import remark
from dashboard.ui.shell import controls, page
from dashboard.views.properties import findings as properties

LEAD = "What does each operator promise? We test the claims of Quost et al. (2020) by searching for exceptions."

with page("properties", "Properties", LEAD) as settings:
    load = focusing("sandbox", settings.update)
    with controls():
        example = settings.select("example", "The point's neighbours", properties.EXAMPLE, width=220)
        remark(
            "A point's conformity C says how ordinary it is. The operators Cf1, Cf2 and Cf3 are three ways to weaken "
            "its neighbours' evidence as C falls. The trigger is a second way to decide, which adds “unknown” apart."
        )
    properties.show_headline(example)
    st.header("Look into one claim", anchor=False)
    with st.container(key="cell"):
        words, picture = st.columns([1, 1], gap="medium")
    with words:
        with controls():
            pair = settings.select("row", "Operator and rule", PAIR, width=180)
            name = settings.select("property", "Property", properties.PROPERTY, width=320)
        remark(PAIRS[pair].caption)
        properties.show_finding(pair, name, load)
    with picture:
        properties.show_picture(pair, name)
    properties.show_table(pair, name)
    remark(
        "Ω is the set of known classes and ωᵤ the unknown one. As printed, Property 2 fails for Cf2, because unknown "
        "leaves the decision as C grows; read on the known classes, it holds. The worlds follow the paper's Section 4: "
        "in our copy, the table's own open and closed marks contradict it."
    )

    st.header("Sandbox: edit the counts, drag C", anchor=False)
    with st.container(key="sandbox"):
        with controls():
            counts = [
                settings.number(key, f"Samples of {label}", field, width=130)
                for label, (key, field) in zip(properties.FRAME, properties.COUNTS.items(), strict=True)
            ]
            s = settings.number("s", "Caution s", PRIOR, width=130, format="%g")
        properties.show_sandbox(settings, counts, s)
