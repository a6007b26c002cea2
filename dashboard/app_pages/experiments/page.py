import streamlit as st

from core.data import OFFLINE, TITLES
from core.rich_labels import tidy
from dashboard.app_pages.experiments import results as experiments
from dashboard.page_parts import sources
from dashboard.page_parts.markup import download_csv, remark
from dashboard.page_parts.shell import floating, page
from dashboard.pictures.noise import picture as noise
from dashboard.settings.fields import SEED
from dashboard.streamlit_internals.snippets import copyable

LEAD = "How good is MDRL, the mean distance for rich labels? We rerun Hoarau et al. (2024)."

with page("experiments", "Experiments", LEAD) as settings:
    names = list(OFFLINE)
    with settings.tucked_away("Settings"):
        kind = settings.select("kind", "Noise", noise.KIND, help=noise.HELP["kind"])
        seed = settings.number("seed", "Seed", SEED)
        refined = noise.choose_refined(settings)
        try:
            names = list(TITLES) if sources.download_granted() else names
        except ConnectionError as error:
            settings.passing_notices.append(str(error))
    settings.end_lead(f"Kind of noise: {noise.KIND.options[kind].lower()}.")
    run, curves = experiments.Run(kind, seed, refined), {}
    bar, finding = floating("progress").empty(), st.container(key="finding")
    for done, name in enumerate(names):
        bar.progress(done / len(names), f"Computing {TITLES[name]}: {experiments.DRAWS} draws at 101 levels")
        curves[name], _ = experiments.result(name, run)
    bar.empty()
    with finding:
        experiments.show_finding(curves, run)
    download_csv("Download all results (CSV)", "experiments", lambda: tidy(curves), run.made_with(*names))
    remark(
        "Errors are largest where a class lies far from the others, as on Iris, since pairs that leave it are long. "
        "The ground truth is the mean distance between the members of a class, and the global mean that between all "
        "rows. The paper's two figures follow, and each panel's name opens it on Label noise."
    )
    experiments.show_panels(names, run, {key: text for key, text in settings.texts.items() if key in run._fields})
    curves_of = "Refined MDRL apart, each curve" if refined else "Each curve"
    remark(f"{curves_of} is the mean of 100 draws, on standardised features, for the class of the first row.")
    st.header("Which claims hold", anchor=False)
    if kind == "border":
        remark("The paper makes its claims for noise at random. Here they are tried on our noise at the borders.")
    experiments.show_claims(curves)
    remark(
        "The band is no theorem: noise gives weight to pairs that join two classes, and those can be longer than "
        "the average pair. K-means is flattered, as in the paper: it is told the number of classes, and its cluster "
        "closest to the truth is chosen. Where the truth and the global mean nearly agree, as on Banana, the seed "
        "can tip a result."
    )
    st.header("Table 2: the datasets", anchor=False)
    experiments.show_datasets(names)
    remark("Entropy is 1 when classes are equally large. The paper's value is shown only where it differs from ours.")
    st.markdown("All the results, from Python:")
    extension = ", refined=True" if refined else ""
    call = f"run_experiments({names!r}, noise={kind!r}, random_state={seed}{extension})"
    copyable(f"from core import run_experiments\n\n{call}")
