import gc
import inspect
import weakref
from types import SimpleNamespace

import pytest
from streamlit.runtime import Runtime
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import ScriptRunContext
from streamlit.runtime.uploaded_file_manager import UploadedFile, UploadedFileRec

from dashboard.streamlit_internals import private_names, sessions


def test_streamlit_tells_who_is_connected():
    assert list(inspect.signature(Runtime.is_active_session).parameters) == ["self", "session_id"]
    assert {"session_id", "uploaded_file_mgr"} <= inspect.signature(ScriptRunContext).parameters.keys()


def test_picked_and_abandoned_files_are_dropped(monkeypatch):
    manager, record = MemoryUploadedFileManager("/"), UploadedFileRec("id", "t.csv", "text/csv", b"1")
    visitors = ["own", "gone", "here"]
    for visitor in visitors:
        manager.add_file(visitor, record)
    context = SimpleNamespace(session_id="own", uploaded_file_mgr=manager)
    monkeypatch.setattr(sessions, "_context", lambda: context)
    monkeypatch.setattr(sessions, "is_connected", lambda visitor: visitor != "gone")
    sessions.forget_picked([UploadedFile(record, None)])
    sessions.forget_abandoned()
    assert [len(manager.get_files(visitor, ["id"])) for visitor in visitors] == [0, 0, 1]


def test_a_download_button_lets_go_of_its_data(monkeypatch):
    manager = MediaFileManager(MemoryMediaFileStorage("/"))
    monkeypatch.setattr(Runtime, "_instance", SimpleNamespace(media_file_mgr=manager))
    monkeypatch.setattr("streamlit.runtime.media_file_manager._get_session_id", lambda: "own")

    def write():
        return b""

    manager.add_deferred(write, "text/csv", "1.2")
    held = weakref.ref(write)
    del write
    assert held()
    sessions.forget_downloads("own")
    gc.collect()
    assert not held()


@pytest.mark.parametrize(
    "name",
    [
        "streamlit.runtime.scriptrunner.get_script_run_ctx",
        "streamlit.runtime.exists",
        "streamlit.runtime.get_instance",
        *(f"context.{name}" for name in ("session_id", "is_history_navigation", "uploaded_file_mgr")),
        *(f"uploads.{name}" for name in ("remove_file", "file_storage", "remove_session_files")),
        *(f"runtime.{name}" for name in ("is_active_session", "media_file_mgr")),
        *(f"downloads.{name}" for name in ("clear_session_refs", "remove_orphaned_files")),
    ],
)
def test_a_missing_name_is_told_once_and_stops_nothing(monkeypatch, caplog, name):
    def ignore(*_):
        return False

    uploads = SimpleNamespace(remove_file=ignore, file_storage={"gone": {}}, remove_session_files=ignore)
    downloads = SimpleNamespace(clear_session_refs=ignore, remove_orphaned_files=ignore)
    context = SimpleNamespace(session_id="own", is_history_navigation=False, uploaded_file_mgr=uploads)
    runtime = SimpleNamespace(is_active_session=ignore, media_file_mgr=downloads)
    monkeypatch.setattr("streamlit.runtime.scriptrunner.get_script_run_ctx", lambda: context)
    monkeypatch.setattr(Runtime, "_instance", runtime)
    monkeypatch.setattr(private_names, "_reported", [])
    owners = {"uploads": uploads, "downloads": downloads, "context": context, "runtime": runtime}
    owner, _, attribute = name.rpartition(".")
    monkeypatch.delattr(*([owners[owner], attribute] if owner in owners else [name]))
    for _ in range(2):
        assert sessions.own_id() in ("own", "")
        assert not sessions.went_back_or_forward()
        sessions.forget_picked([SimpleNamespace(file_id="id", close=ignore)])
        sessions.forget_abandoned()
        sessions.forget_downloads("gone")
    assert caplog.text.count("pip install") == 1
    assert attribute in caplog.text
