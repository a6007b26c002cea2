"""Who is still connected, and the files that Streamlit keeps for a session."""

from collections.abc import Iterable
from typing import Any

from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile


def own_id() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def is_connected(session_id: str) -> bool:
    return runtime.exists() and bool(runtime.get_instance().is_active_session(session_id))


def forget_picked(files: Iterable[UploadedFile]) -> None:
    """Drop the file picker's copies, which would last as long as the session."""
    context: Any = get_script_run_ctx()
    for file in files:
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
        file.close()


def forget_abandoned() -> None:
    """Drop files whose sender left before a page could take them."""
    context: Any = get_script_run_ctx()
    for session_id in list(context.uploaded_file_mgr.file_storage):
        if session_id != context.session_id and not is_connected(session_id):
            context.uploaded_file_mgr.remove_session_files(session_id)


def forget_downloads(session_id: str) -> None:
    """Drop a session's download buttons, each of which holds the data that it would write."""
    if runtime.exists():
        downloads = runtime.get_instance().media_file_mgr
        downloads.clear_session_refs(session_id)
        downloads.remove_orphaned_files()
