import streamlit as st

from dashboard.fields import PRIOR
from dashboard.markup import remark
from dashboard.scenes import properties
from dashboard.scenes.answers import PAIR
from dashboard.shell import controls, page

LEAD = "Table 1 of Quost et al. (2020), with each cell decided by a search for counterexamples."

with page("properties", "Properties", LEAD) as settings:
    properties.show_table()
    remark(
        "Ω is the set of known classes and ωᵤ the unknown one. As printed, Property 2 fails for Cf2, because unknown "
        "leaves the decision as C grows; read on the known classes, it holds. The worlds follow the paper's Section 4: "
        "in our copy, the table's own open and closed marks contradict it."
    )
    st.header("Look into a cell", anchor=False)
    with controls():
        pair = settings.select("row", "Operator and rule", PAIR, width=180)
        name = settings.select("property", "Property", properties.PROPERTY, width=280)
    properties.show_finding(settings, pair, name)

    st.header("Sandbox: edit the counts, drag C", anchor=False)
    with controls():
        counts = [
            settings.number(key, f"Samples of {label}", field, width=130)
            for label, (key, field) in zip(properties.FRAME, properties.COUNTS.items(), strict=True)
        ]
        s = settings.number("s", "Caution s", PRIOR, width=130, format="%g")
    properties.show_sandbox(settings, counts, s)
