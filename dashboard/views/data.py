from contextlib import suppress

import streamlit as st

from core import InputError
from core.data.readers.phrases import counted, names
from dashboard import markup, sources, uploads
from dashboard.scenes import reading, report
from dashboard.shell import controls, page

LEAD = "Drop a file with labels, hard or uncertain, and get each class's MDRL. Only you see it."
PAGES = {"plane": "The plane", "noise": "Label noise", "novelty": "Novelty"}

with page("data", "Your data", LEAD) as settings:
    uploads.drop_zone()
    upload, failed = uploads.current(), False
    with st.expander("Five ways to write labels, each with a template", expanded=upload is None):
        reading.show_forms()
    if upload:
        try:
            with st.spinner("Reading"):
                sources.keep_upload(upload.source(), upload.python_call())
        except InputError as refusal:
            failed, kept = True, sources.uploaded()
            stays = f" The dataset “{kept.data.name}” stays loaded." if kept else ""
            st.error(markup.literal(f"{names(file.name for file in upload.files)} was not loaded. {refusal}{stays}"))
        st.header("How it was understood", anchor=False)
    own = sources.own_for(settings)
    if upload:
        left, right = st.columns([11, 9], gap="medium") if not upload.is_credal else [st.container()] * 2
        # A file that holds no table has no columns to show, and its refusal stands above.
        with left, suppress(InputError):
            if not upload.is_credal:
                with controls():
                    reading.show_options(upload)
                reading.show_roles(upload)
                markup.remark("Double-click a role to change it.")
        if own and not failed:
            with right:
                sizes = zip([*own.data.X.shape, len(own.data.labels.frame)], ["row", "feature", "class"], strict=True)
                st.success(markup.literal(f"Loaded “{own.data.name}”: {', '.join(counted(*size) for size in sizes)}."))
                markup.bullets(own.data.notes or ["Nothing was left out or repaired."])
                with controls():
                    for name, title in PAGES.items():
                        st.page_link(f"views/{name}.py", label=f"{title} →", query_params=sources.link_to(name, own))
    if own:
        st.header(markup.literal(f"MDRL of “{own.data.name}”"), anchor=False)
        report.show(settings, own, st.session_state.get("upload call"))
