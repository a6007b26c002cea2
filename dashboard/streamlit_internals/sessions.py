"""What Streamlit knows of a session: whether it is connected, what started its run, and the files kept for it."""

from collections.abc import Iterable
from typing import Any

from .private_names import if_missing


def _context() -> Any:
    from streamlit.runtime.scriptrunner import get_script_run_ctx

    return get_script_run_ctx()


def _runtime() -> Any:
    """None without a server."""
    from streamlit import runtime

    return runtime.get_instance() if runtime.exists() else None


@if_missing("")
def own_id() -> str:
    context = _context()
    return context.session_id if context else ""


@if_missing(True)
def is_connected(session_id: str) -> bool:
    runtime = _runtime()
    return runtime is not None and runtime.is_active_session(session_id)


@if_missing(False)
def went_back_or_forward() -> bool:
    """Whether the Back or the Forward button started this run."""
    context = _context()
    return context is not None and context.is_history_navigation


@if_missing(None)
def forget_picked(files: Iterable[Any]) -> None:
    """Drop the file picker's copies, which would last as long as the session."""
    context = _context()
    for file in files:
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
        file.close()


@if_missing(None)
def forget_abandoned() -> None:
    """Drop files whose sender left before a page could take them."""
    context = _context()
    for session_id in list(context.uploaded_file_mgr.file_storage):
        if session_id != context.session_id and not is_connected(session_id):
            context.uploaded_file_mgr.remove_session_files(session_id)


@if_missing(None)
def forget_downloads(session_id: str) -> None:
    """Drop a session's download buttons, each of which holds the data that it would write."""
    if runtime := _runtime():
        downloads = runtime.media_file_mgr
        downloads.clear_session_refs(session_id)
        downloads.remove_orphaned_files()
