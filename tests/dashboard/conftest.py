import json
from pathlib import Path

import pytest
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.runtime.scriptrunner.script_cache import ScriptCache
from streamlit.testing.v1 import AppTest, app_test, local_script_runner
from streamlit.util import calc_hash

APP = Path(__file__).parents[2] / "dashboard" / "app.py"
COMPILED = ScriptCache()


class Visit:
    """One visitor's session."""

    def __init__(self, page, **query):
        self.app = AppTest.from_file(str(APP), default_timeout=120)
        # Left to itself, each AppTest would search all installed packages for components.
        self.app._bidi_component_manager = BidiComponentManager()
        self.go(page, **query)

    def go(self, page, **query):
        self.app._page_hash = calc_hash(page)  # before its first run, AppTest would take the page's name from its file
        self.app.query_params = query
        return self.run()

    def run(self):
        self.app.run()
        assert not self.app.exception
        return self

    def set(self, kind, key, value):
        self.widget(kind, key).set_value(value)
        return self.run()

    def widget(self, kind, key):
        return next(widget for widget in getattr(self.app, kind) if (widget.key or "").partition("@")[0] == key)

    def drop(self, *files):
        self.app.file_uploader[0].set_value([(*file, "application/octet-stream") for file in files])
        return self.run()

    def add(self, place, *files):
        """Drop files on a named place, or on "Replace" beside the file that is there."""
        picker, sent = self.widget("file_uploader", f"picker-{place}"), [(*file, "text/csv") for file in files]
        picker.set_value(sent if picker.proto.multiple_files else sent[0])
        return self.run()

    def remove(self, name):
        self.widget("button", f"remove-{list(self.files).index(name)}").click()
        return self.run()

    @property
    def files(self):
        """The list of files on Your data, with their roles."""
        lines = [text.value.replace("\\", "").replace("\u2060", "") for text in self.app.markdown]
        return dict(line.removeprefix("**").split("** · ") for line in lines if "** · " in line)

    def click(self, label):
        next(button for button in self.app.button if button.label == label).click()
        return self.run()

    def pictures(self, view):
        return [envelope["content"] for envelope in self.envelopes(view)]

    def envelopes(self, view):
        sent = [json.loads(e.proto.json) for e in self.app.get("bidi_component") if e.proto.json]
        return [envelope for envelope in sent if envelope.get("view") == view]

    def messages(self, kind):
        return " ".join(m.value for m in getattr(self.app, kind)).replace("\\", "").replace("\u2060", "")

    @property
    def html(self):
        return " ".join(element.proto.body for element in self.app.get("html"))

    @property
    def url(self):
        return {k: v[0] if isinstance(v, list) else v for k, v in self.app.query_params.items()}


def wait_for_run(runner, timeout):
    runner._script_thread.join(timeout)
    if not runner.script_stopped():
        runner.request_stop()
        raise TimeoutError(f"The page ran for more than {timeout} seconds.")


@pytest.fixture
def visit(monkeypatch):
    """Left to itself, AppTest would compile the pages for each run, and poll that run a thousand times a second."""
    monkeypatch.setattr(local_script_runner, "require_widgets_deltas", wait_for_run)
    for module in (app_test, local_script_runner):
        monkeypatch.setattr(module, "ScriptCache", lambda: COMPILED)
    return Visit
