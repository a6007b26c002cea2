import streamlit as st

from dashboard.pictures.basics import picture as basics
from dashboard.ui.pictures import show_picture
from dashboard.ui.shell import page

with page("basics", basics.TITLE, basics.LEAD) as settings:
    show_picture(basics.draw(settings), settings)
    st.header("The words", anchor=False)
    st.markdown(
        "- A **mass** supports a set of suspects and nothing more precise. The masses sum to 1, and mass on "
        "“anyone” is ignorance.\n"
        "- **Belief** in a set adds the masses that imply it. **Plausibility** adds those that do not rule it out.\n"
        "- A point of the triangle is a probability for each suspect, and a corner is certainty. The **credal set** "
        "holds every probability that lies between belief and plausibility.\n"
        "- The **pignistic** point shares each mass evenly among its suspects. It is the probability to bet with.\n"
        "- A **discount** moves that share of every mass to “anyone”, for a witness who may be unreliable.\n"
        "- The **conflict** is the mass of the pairs of claims that have no suspect in common. The **Jousselme "
        "distance** runs from 0, for equal masses, to 1, for certainty in different suspects.\n"
        "- Where mass lies on “none of them”, the triangle shows the rest, scaled up to 1."
    )
