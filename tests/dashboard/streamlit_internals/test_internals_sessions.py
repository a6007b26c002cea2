import gc
import inspect
import weakref
from types import SimpleNamespace

from streamlit.runtime import Runtime
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import ScriptRunContext
from streamlit.runtime.uploaded_file_manager import UploadedFile, UploadedFileRec

from dashboard.streamlit_internals import sessions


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
