import streamlit as st

from core.data import WARNING
from core.readers import ANSWERS, Outcome, Upload, counted, names
from dashboard.app_pages.data import annotators, evaluation, example, forms, reading, report, uploads
from dashboard.page_parts import budget, drawings, markup, sources
from dashboard.page_parts.settings import PageSettings
from dashboard.page_parts.shell import controls, page
from dashboard.pictures.noise import picture as noise
from dashboard.settings.data_sources import DRAWING, Source
from dashboard.settings.fields import Flag

LEAD = "Drop a table of features and labels, or a crowd's answers, or load the example. Links never carry your file."
PAGES = {"plane": "The plane", "noise": "Label noise", "novelty": "Novelty"}


def warnings_of(outcome: Outcome) -> list[str]:
    return [note.removeprefix(WARNING) for note in outcome.notes if note.startswith(WARNING)]


def show_status(upload: Upload, outcome: Outcome, own: Source | None) -> None:
    if outcome.refusal:
        stays = f" The dataset “{own.data.name}” stays loaded." if own else ""
        sent, verb = names(file.name for file in upload.sent), "was" if len(upload.sent) == 1 else "were"
        st.error(markup.literal(f"{sent} {verb} not loaded. {outcome.refusal} {outcome.missing}{stays}"))
        return
    words = [f"Read {names(outcome.used.values())}."]
    if source := uploads.source_of(outcome):
        data = source.data
        sizes = zip([*data.X.shape, len(data.labels.frame)], ["row", "feature", "class"], strict=True)
        loaded = f"Loaded “{data.name}”: {', '.join(counted(*size) for size in sizes)}."
        words = [loaded, *words] if upload.earlier and len(outcome.used) > 1 else [loaded]
    if upload.corrects and upload.choices.by_table:
        words.append("Your earlier choices hold.")
    if outcome.notes:
        words.append(f"“How it was understood” has {counted(len(outcome.notes), 'note')}.")
    offered: list[str] = [name for name in ("dataset", "features", "encoding") if name in outcome.open_options]
    if offered := offered + ["sheet"] * bool(upload.parts[outcome.front].sheet):
        words.append(f"You can choose the {' and the '.join(offered)} below.")
    if source:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.success(markup.literal(" ".join(words)))
            for name, title in PAGES.items():
                link = sources.link_to(name, source)
                st.page_link(f"app_pages/{name}/page.py", label=f"{title} →", query_params=link)
    if outcome.missing:
        st.info(markup.literal(outcome.missing if source else " ".join([*words, outcome.missing])))
    for warning in warnings_of(outcome):
        st.warning(markup.literal(warning))


def show_reading(upload: Upload, outcome: Outcome, needs_a_look: bool) -> None:
    """Once open, it stays so while the visitor puts the file right."""
    if needs_a_look:
        st.session_state["opened for"] = uploads.serial()
    is_open = st.session_state.get("opened for") == uploads.serial()
    with st.expander("How it was understood", expanded=is_open, key=f"understood-{uploads.serial()}"):
        reading.show(upload, outcome)
        if not outcome.refusal:
            markup.bullets(outcome.notes or ["Nothing was left out or repaired."])
        if upload.choices.by_table:
            st.button("Forget my choices", on_click=uploads.forget_choices)


def offer_the_other(settings: PageSettings, shows_drawing: bool) -> None:
    """A way from the file to the drawing, and back."""
    reset = ("data", "points", "class")
    if shows_drawing and sources.uploaded():
        st.button("Show your file", on_click=settings.update, args=[{}, reset])
    elif drawings.latest() and not shows_drawing:
        st.button("Show your drawing", on_click=settings.update, args=[{"data": DRAWING}, reset])


def show(settings: PageSettings) -> None:
    uploads.follow_address(settings)
    alerts, presenting = st.container(), PageSettings("shared").get("present", Flag())
    if presenting:  # a projector has room for the answer alone
        answer, loading = st.container(), st.container()
    else:
        loading, answer = st.container(), st.container()
    upload = uploads.current()
    with loading:
        picker, status = st.columns([1, 3]) if upload else (st.container(), st.container())
        details = st.container()
    with picker:
        uploads.drop_zone()
    if upload:
        with status, st.spinner("Reading"):
            outcome = uploads.load(upload)
    shows_drawing = settings.texts.get("data") == DRAWING
    with status:
        offer_the_other(settings, shows_drawing)
    own = sources.own_for(settings)
    if upload:
        needs_a_look = bool(outcome.refusal or warnings_of(outcome))
        with alerts if needs_a_look and presenting else status:
            show_status(upload, outcome, sources.uploaded())
        with details:
            show_reading(upload, outcome, needs_a_look)
    with answer:
        if upload and ANSWERS in outcome.used and not shows_drawing:
            headline, fusion = st.columns([2, 1], vertical_alignment="bottom")
            with fusion, controls():
                reading.show_fusion_options(upload, outcome.used[ANSWERS])
            if outcome.study:
                with headline:
                    markup.sentence(annotators.agreement(outcome.study))
                annotators.show(outcome.study, outcome.call)
        if own:
            if not presenting:
                st.header(markup.literal(f"MDRL of “{own.data.name}”"), anchor=False)
            report.show(settings, own, None if shows_drawing else st.session_state.get("upload call"))
        else:
            if not upload:
                example.show()
            # These wait for a file.
            settings.get("metric", noise.METRIC)
            settings.get("scaled", report.SCALED)
            evaluation.keep_settings(settings)
    with st.expander("Six ways to write labels, each with a template"):
        forms.show()


with page("data", "Your data", LEAD) as settings:
    show(settings)
    if budget.own_store().size > budget.LARGE:  # the report's working copies of the data
        budget.release_memory()
