import streamlit as st

from core.readers import Outcome, Upload, counted
from core.readers import upload_parts as parts
from dashboard.app_pages.data import annotators, evaluation, example, file_list, forms, reading, report, uploads
from dashboard.page_parts import budget, checks, drawings, label_downloads, markup, sources
from dashboard.page_parts.session import session
from dashboard.page_parts.settings import PageSettings
from dashboard.page_parts.shell import controls, page
from dashboard.settings import model
from dashboard.settings.data_sources import BUILT_IN, DRAWING
from dashboard.settings.fields import Flag

LEAD = "Drop a table of features and labels, or a crowd's answers, or load the example. Links never carry your file."
PAGES = {"rows": "Rows", "plane": "The plane", "noise": "Label noise", "novelty": "Novelty"}
FIRST_DROP = "A table (CSV, Excel, Parquet, JSON or ARFF, also as .gz or .zip), a crowd's answers, or credal files"
_ANSWERS_HINT = " If these are annotators' answers, say so under “It holds”."


def hint(upload: Upload, outcome: Outcome) -> str:
    """For a file that is read as features and labels, and may be something else."""
    part = upload.holder(parts.TABLE)
    return _ANSWERS_HINT if part and not part.said and outcome.preview(part).may_be_answers else ""


def show_status(upload: Upload, outcome: Outcome) -> None:
    if outcome.candidates:
        reading.ask_for_class(upload, outcome)
        if doubt := hint(upload, outcome):
            markup.remark(doubt)
    elif outcome.refusal:
        st.error(markup.literal(outcome.refusal + hint(upload, outcome)))
    elif (data := outcome.data) is None:
        st.info("There are no labels yet. Add annotators' answers, or say under “It holds” which table has the labels.")
    else:
        sizes = zip([*data.X.shape, len(data.labels.frame)], ["row", "feature", "class"], strict=True)
        words = [f"Loaded “{data.name}”: {', '.join(counted(*size) for size in sizes if size[0])}.", data.assumed]
        if outcome.offered:
            words.append(f"You can choose the {' and the '.join(outcome.offered)} below.")
        st.success(markup.literal(" ".join(words) + hint(upload, outcome)))
    for warning in outcome.warnings:
        st.warning(markup.literal(warning))


def show_links() -> None:
    if source := sources.uploaded():
        with st.container(horizontal=True, vertical_alignment="center", width="content"):
            for name, title in PAGES.items():
                sources.show_link(name, title, {"data": sources.address_key(source)})


def show_reading(upload: Upload, outcome: Outcome) -> None:
    """Once open, it stays so while the visitor puts the file right. The class and the rule have controls outside it."""
    state = session()
    if not outcome.used or (outcome.refusal and not outcome.candidates and state.last_choice not in reading.FUSION):
        state.opened_for = state.serial
    with st.expander("How it was understood", state.opened_for == state.serial, key=f"understood-{state.serial}"):
        reading.show(upload, outcome)
        if outcome.data:
            markup.bullets(outcome.data.notes or ["Nothing was left out or repaired."])
        if upload.has_choices:
            st.button("Forget my choices", on_click=uploads.choose, args=[Upload.forget_choices])


def offer_the_other(settings: PageSettings) -> None:
    """A way from the file to the drawing, and back from any other dataset."""
    own, shown = sources.uploaded(), settings.texts.get("data")
    if own and shown != sources.address_key(own):
        link = sources.link_to("data", {"data": sources.address_key(own)})
        st.button("Show your file", on_click=settings.update, args=[link, ("points", "class")])
    elif drawings.latest() and shown != DRAWING:
        st.button(
            "Show your drawing", on_click=settings.update, args=[{"data": DRAWING}, ("points", "class", "scaled")]
        )


def show(settings: PageSettings) -> None:
    evaluation.read_old_link(settings)
    settings.declare(report.SETTINGS | evaluation.SETTINGS | model.SETTINGS)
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
        uploads.drop_zone("Another dataset, in place of this one" if upload else FIRST_DROP, several=True)
    if upload:
        with status, st.spinner("Reading"):
            outcome = uploads.load(upload)
    own = sources.own_for(settings)
    shows_file = settings.texts.get("data") not in (DRAWING, *BUILT_IN.options)
    given = budget.kept("source") if shows_file else own  # a file may be a crowd without features
    source = given and settings.checked(given)
    with status:
        offer_the_other(settings)
    more_files = None
    if upload:
        needs_a_look = bool(outcome.refusal or outcome.warnings)
        with alerts if needs_a_look and presenting else status:
            show_status(upload, outcome)
        with status:
            with st.container(horizontal=True, horizontal_alignment="distribute"):
                with st.container(gap=None, width="content", key="files"):
                    more_files = file_list.show(upload, outcome)
                show_links()
            file_list.ask_for_missing(upload)
        with details:
            show_reading(upload, outcome)
    if source:
        row = (shows_file and more_files) or status
        with row.popover("Add checked classes", type="tertiary", key="add-checked"):
            checks.drop_zone(source)
    with answer:
        if upload and (crowd := upload.holder(parts.ANSWERS)) in outcome.used and shows_file:
            headline, fusion = st.columns([2, 1], vertical_alignment="bottom")
            with fusion, controls():
                reading.show_fusion_options(upload, crowd)
            if source and source.study:
                with headline:
                    markup.sentence(annotators.agreement(source.study))
                annotators.show(settings, source, source.study)
        if source and source.data.X.shape[1]:
            if source.key not in BUILT_IN.options:
                if not presenting:
                    st.header(markup.literal(f"MDRL of “{source.data.name}”"), anchor=False)
                report.show(settings, source)
            evaluation.show(settings, source)
        if not upload:
            example.show()
    with st.expander("Six ways to write labels, each with a template"):
        forms.show()
    if source:
        with settings.tucked_away("Download"):
            label_downloads.offer(source, settings.get("scaling", model.SCALING))


with page("data", "Your data", LEAD) as settings:
    show(settings)
    if sum(budget.own_store().sizes.values()) > budget.LARGE:  # the report's working copies of the data
        budget.release_memory()
