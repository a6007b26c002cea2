import streamlit as st

from dashboard.app_pages.properties import findings as properties
from dashboard.page_parts.markup import remark
from dashboard.page_parts.shell import controls, page
from dashboard.pictures.plane.lookup import PAIR
from dashboard.settings.fields import PRIOR

LEAD = "Which promises do the operators Cf1 to Cf3 keep as a point's conformity C falls? Click a cell."

with page("properties", "Properties", LEAD) as settings:
    pair, name = settings.get("row", PAIR), settings.get("property", properties.PROPERTY)
    cells, picture = st.columns(2, gap="medium")
    with cells:
        properties.show_cells(settings, pair, name)
    settings.get("example", properties.EXAMPLE)  # the address keeps it while a counterexample is shown
    show = properties.show_search if properties.checked(pair).holds[name] else properties.show_counterexample
    with st.container(key="finding"):
        show(settings, pair, name, picture)
    remark(
        "A point's conformity C says how ordinary it is. The operators Cf1, Cf2 and Cf3 are three ways to weaken "
        "its neighbours' evidence as C falls. The trigger is a second way to decide, which adds “unknown” apart."
    )

    st.header("Beside Table 1 of Quost et al. (2020)", anchor=False)
    properties.show_paper_table()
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
