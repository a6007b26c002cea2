import streamlit as st

from dashboard.page_parts.pictures import show_picture
from dashboard.page_parts.shell import controls, page
from dashboard.pictures.noise import picture as noise

ABOUT = """
- **MDRL** is the mean distance for rich labels (Hoarau et al. 2024, Eq. 4). Each random run makes other labels vague.
  The curve is the mean of 100 runs, and the shading reaches one standard deviation to each side.
- **The band** between ground truth and global mean need not hold the curve, though the paper says so. Noise gives
  weight to pairs that join two classes, which can be longer or shorter than both. Even at 100%, a label such as “a or
  b” rules other classes out. With the noise “Ignorance” all rows weigh the same, and the curve ends on the global mean.
- **Data** shows the first run. A point weighs 1 if its label is certainly the class, 0 if it is certainly another, and
  in between if it leaves the class possible. The lines are a sample of the pairs: solid inside the class, and dashed
  where they reach out of it. The balance counts every pair.
- **Exact labels only** drops the vague labels, and measures the rest. **Data** outlines those points. The curve has a
  gap where most runs leave the class fewer than two. The mean of 100 runs hides that a single run is further off.
- **Borders** is Belief Lab's extension. The points nearest to another class turn vague first, and gain that class.
  The exact labels are then no fair sample of the class.
- **Noisy labels** puts each point in its most probable (pignistic) class, and breaks ties at random. **K-means**
  ignores the labels, and takes the cluster whose mean distance is closest to the truth.
- **Refined MDRL** is Belief Lab's extension. Each vague label first leans towards the classes of the nearest points,
  as far as those points predict the labels. If they predict nothing, it is plain MDRL. That takes longer, so its curve
  uses only the first runs.
"""

with page("noise", noise.TITLE, noise.LEAD) as settings:
    with controls():
        picture = noise.draw(settings)
    show_picture(picture, settings)
    with st.expander("How to read this page"):
        st.markdown(ABOUT)
