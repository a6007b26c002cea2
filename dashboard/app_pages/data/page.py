import streamlit as st

from core.data import WARNING, counted, names
from dashboard.pictures.noise import picture as noise
from dashboard.pictures.shared.fields import Flag
from dashboard.pictures.shared.sources import DRAWING, Source
from dashboard.ui import budget, drawings, markup, sources
from dashboard.ui.settings import PageSettings
from dashboard.ui.shell import page
from dashboard.views.data import annotators, evaluation, reading, report, uploads
from dashboard.views.data.upload_reader import Outcome, Upload

LEAD = "Drop a table of features and labels, sure or vague, and see how spread out each class is. Links never carry it."
PAGES = {"plane": "The plane", "noise": "Label noise", "novelty": "Novelty"}


def warnings_of(source: Source | None) -> list[str]:
    notes = source.data.notes if source else ()
    return [note.removeprefix(WARNING) for note in notes if note.startswith(WARNING)]


def show_status(upload: Upload, outcome: Outcome, own: Source | None) -> None:
    sent = names(file.name for file in upload.files)
    if not outcome.source:
        stays = f" The dataset “{own.data.name}” stays loaded." if own else ""
        if outcome.fusion:
            st.info(markup.literal(f"{sent} holds answers. {outcome.missing}{stays}"))
        else:
            st.error(markup.literal(f"{sent} was not loaded. {outcome.refusal} {outcome.missing}{stays}"))
        return
    data = outcome.source.data
    sizes = zip([*data.X.shape, len(data.labels.frame)], ["row", "feature", "class"], strict=True)
    words = [f"Loaded “{data.name}”: {', '.join(counted(*size) for size in sizes)}."]
    if upload.joined:
        words.append(f"It joins the files that you sent apart: {sent}.")
    if data.notes:
        words.append(f"“How it was understood” has {counted(len(data.notes), 'note')}.")
    if offered := [name for name in ("dataset", "features", "sheet", "encoding") if name in outcome.choices]:
        words.append(f"You can choose the {' and the '.join(offered)} below.")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.success(markup.literal(" ".join(words)))
        for name, title in PAGES.items():
            st.page_link(
                f"views/{name}/page.py", label=f"{title} →", query_params=sources.link_to(name, outcome.source)
            )
    if outcome.missing:
        st.info(markup.literal(outcome.missing))
    for warning in warnings_of(outcome.source):
        st.warning(markup.literal(warning))


def show_reading(upload: Upload, outcome: Outcome, needs_a_look: bool) -> None:
    """Once open, it stays so while the visitor puts the file right."""
    if needs_a_look:
        st.session_state["opened for"] = uploads.serial()
    is_open = st.session_state.get("opened for") == uploads.serial()
    with st.expander("How it was understood", expanded=is_open, key=f"understood-{uploads.serial()}"):
        if read := outcome.source or outcome.fusion:
            markup.bullets(read.data.notes or ["Nothing was left out or repaired."])
        reading.show_options(upload, outcome)
        if outcome.columns:
            reading.show_roles(outcome)


def offer_the_other(settings: PageSettings, shows_drawing: bool) -> None:
    """A way from the file to the drawing, and back."""
    reset = ("data", "points", "class")
    if shows_drawing and sources.uploaded():
        st.button("Show your file", on_click=settings.update, args=[{}, reset])
    elif drawings.latest() and not shows_drawing:
        st.button("Show your drawing", on_click=settings.update, args=[{"data": DRAWING}, reset])


def show(settings: PageSettings) -> None:
    alerts, presenting = st.container(), PageSettings("shared").get("present", Flag())
    if presenting:  # a projector has room for the answer alone
        answer, loading = st.container(), st.container()
    else:
        loading, answer = st.container(), st.container()
    with loading:
        uploads.drop_zone()
        status, details = st.container(), st.container()
    upload = uploads.current()
    if upload:
        with status, st.spinner("Reading"):
            outcome = uploads.load(upload)
    shows_drawing = settings.texts.get("data") == DRAWING
    with status:
        offer_the_other(settings, shows_drawing)
    own = sources.own_for(settings)
    if upload:
        needs_a_look = bool(not outcome.source or warnings_of(outcome.source))
        with alerts if needs_a_look and presenting else status:
            show_status(upload, outcome, sources.uploaded())
        with details:
            if upload.is_answers:
                reading.show_fusion_options(upload)
            if outcome.fusion or not upload.is_answers:
                show_reading(upload, outcome, needs_a_look)
    with answer:
        if upload and outcome.fusion and not shows_drawing:
            annotators.show(upload, outcome.fusion)
        if own:
            if not presenting:
                st.header(markup.literal(f"MDRL of “{own.data.name}”"), anchor=False)
            report.show(settings, own, None if shows_drawing else st.session_state.get("upload call"))
        else:  # they wait for a file
            settings.get("metric", noise.METRIC)
            settings.get("scaled", report.SCALED)
            settings.get("k", evaluation.NEIGHBOURS)
            settings.get("folds", evaluation.FOLDS)
            settings.get("seed", evaluation.SEED)
            settings.get("fold_scaled", evaluation.SCALED)
    with st.expander("Six ways to write labels, each with a template", expanded=own is None):
        reading.show_forms()


with page("data", "Your data", LEAD) as settings:
    show(settings)
    if budget.own_shelf().size > budget.LARGE:  # the report's working copies of the data
        budget.hand_back()
