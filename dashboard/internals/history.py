"""What Streamlit knows of the browser's history."""

from streamlit.runtime.scriptrunner import get_script_run_ctx


def went_back_or_forward() -> bool:
    """Whether the Back or the Forward button started this run."""
    context = get_script_run_ctx()
    return context is not None and context.is_history_navigation
