import streamlit as st

from dashboard.pictures.noise import picture as noise
from dashboard.ui.pictures import show_picture
from dashboard.ui.shell import controls, page

with page("noise", noise.TITLE, noise.LEAD) as settings:
    with controls():
        picture = noise.draw(settings)
    show_picture(picture, settings)
    st.header("How MDRL works", anchor=False)
    st.markdown(
        "The **mean distance for rich labels** (Hoarau et al. 2024, Eq. 4) averages the distances between all "
        "pairs of rows. A row weighs more the closer its label is to “certainly class $q$”, and the "
        "**Jousselme distance** $d_J$ measures that closeness from 0 (the same) to 1 (certainly not $q$). "
        "With hard labels MDRL is the **ground truth**, the mean distance within the class. With no "
        "information it is the **global mean** over all rows."
    )
    st.latex(
        r"\mathrm{MDRL}_q = \frac{\sum_{i \ne j} w_i\, w_j\, d(x_i, x_j)}{\sum_{i \ne j} w_i\, w_j},"
        r"\quad w_i = 1 - d_J(m_q, m_i)"
    )
