import streamlit as st

from core.readers import ADDITIONS
from dashboard.app_pages.rows.downloads import offer
from dashboard.page_parts import additions, checks
from dashboard.page_parts.pictures import show_picture
from dashboard.page_parts.settings import PageSettings
from dashboard.page_parts.shell import floating, page
from dashboard.pictures.rows.maps import Maps
from dashboard.pictures.rows.picture import LEAD, TITLE, choose_setup, draw_setup, work_out
from dashboard.pictures.rows.review import review_of
from dashboard.settings.data_sources import Source


def add_files(settings: PageSettings, source: Source) -> Source:
    with settings.tucked_away("Add files"):
        for place in ADDITIONS:
            with st.container(gap="xsmall"):
                additions.drop_zone(source, place)
                additions.show_file(source, place)
        with st.container(gap="xsmall"):
            checks.drop_zone(source)
    refused = [added.file.name for added in additions.of(source).files.values() if added.refusal]
    settings.notices += [f"“{name}” no longer fits this dataset. “Add files” says why." for name in refused]
    settings.passing_notices += filter(None, [additions.removal_notice()])
    return additions.joined(source)


@st.fragment(run_every=1)
def await_slow_map(maps: Maps) -> None:
    if maps.waiting is None:
        st.rerun()
    maps.ask_for_slow()
    st.progress(maps.progress, "Making a clearer map")


with page("rows", TITLE, LEAD) as settings:
    with settings.tucked_away("Settings"), st.container(horizontal=True, vertical_alignment="bottom", width=560):
        setup = choose_setup(settings)
    setup = setup._replace(source=add_files(settings, setup.source))
    # The picture comes before the suspect labels, unless it shows them or a second run would clear a message.
    is_urgent = settings.texts.get("detail") == "check" or settings.problems or settings.passing_notices
    is_reviewed = is_urgent or st.session_state.get("reviewed") == setup.source.key
    with floating("fitting"):  # a refit must not move the buttons under a hand
        judged, maps = work_out(settings, setup)
        review = review_of(settings, setup.source) if is_reviewed else None
    data = setup.source.data
    kept_out = "" if setup.hidden is None else f", {setup.hidden} kept out of training"
    settings.end_lead(f"{data.name}{kept_out}: {setup.model.in_words(judged.fitted.kind)}.")
    is_waiting = maps.waiting is not None  # asked first, so that a map that arrives meanwhile is not missed
    show_picture(draw_setup(settings, setup, judged, maps, review), settings)
    offer(settings, setup.source, setup.model, judged.fitted)
    if not is_reviewed:
        with floating("reviewing"):
            review_of(settings, setup.source)
    st.session_state["reviewed"] = setup.source.key
    if not is_reviewed:
        st.rerun()
    if is_waiting:
        with floating("slow-map"):
            await_slow_map(maps)
