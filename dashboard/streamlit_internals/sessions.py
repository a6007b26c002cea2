"""What Streamlit knows of a session: whether it is connected, what started its run, and the files kept for it."""

from collections.abc import Iterable
from typing import Any

from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx


def _context() -> Any:
    """Every caller is a page or its callback, so there is one."""
    return get_script_run_ctx()


def own_id() -> str:
    return _context().session_id


def is_connected(session_id: str) -> bool:
    return runtime.get_instance().is_active_session(session_id)


def went_back_or_forward() -> bool:
    """Whether the Back or the Forward button started this run."""
    return _context().is_history_navigation


def forget_picked(files: Iterable[Any]) -> None:
    """Drop the file picker's copies, which would last as long as the session, and those whose sender has left."""
    manager = _context().uploaded_file_mgr
    for file in files:
        manager.remove_file(own_id(), file.file_id)
        file.close()
    for session_id in list(manager.file_storage):
        if session_id != own_id() and not is_connected(session_id):
            manager.remove_session_files(session_id)


def forget_downloads(session_id: str) -> None:
    """Drop a session's download buttons, each of which holds the data that it would write."""
    downloads = runtime.get_instance().media_file_mgr
    downloads.clear_session_refs(session_id)
    downloads.remove_orphaned_files()
