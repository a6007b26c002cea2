"""New rows, pictures and checked classes, dropped on Rows."""

import streamlit as st

from core.readers import ADDITIONS
from dashboard.page_parts import additions, checks
from dashboard.page_parts.settings import PageSettings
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
