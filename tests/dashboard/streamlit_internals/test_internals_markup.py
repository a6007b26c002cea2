import re
from pathlib import Path

import streamlit
from streamlit.runtime.scriptrunner import ScriptRunContext

DASHBOARD = Path(__file__).parents[3] / "dashboard"
MARKS = re.compile(r"data-testid\^?=\"?(st\w+)|(stActiveTheme|data-test-connection-state|data-stale)")


def marks_in(path):
    return {"".join(groups) for groups in MARKS.findall(path.read_text(encoding="utf-8"))}


def sources(folder):
    return [path for path in folder.rglob("*") if path.suffix in (".py", ".js", ".css")]


def test_streamlit_still_has_every_mark_that_we_select():
    scripts = (Path(streamlit.__file__).parent / "static").rglob("*.js")
    frontend = "".join(script.read_text(encoding="utf-8") for script in scripts)
    used = set().union(*map(marks_in, sources(DASHBOARD / "streamlit_internals")))
    assert "stPopoverBody" in used
    assert {mark for mark in used if mark not in frontend} == set()


def test_no_other_folder_selects_them():
    assert [path for path in sources(DASHBOARD) if "streamlit_internals" not in path.parts and marks_in(path)] == []


def test_a_run_still_says_whether_back_started_it():
    assert ScriptRunContext.is_history_navigation is False
