import doctest
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from core import Dataset, InputError, load_dataset
from dashboard import view
from dashboard.commands import run_command
from dashboard.hosts.file import views
from dashboard.pictures.catalogue import as_view, page_of

ROOT = Path(__file__).parents[3]


@pytest.mark.slow
def test_the_command_and_view_write_the_same_file_without_streamlit(tmp_path):
    program = f"""
import sys
from dashboard import launch, view
view("/?c=0.4").save({str(tmp_path / "view.html")!r})
sys.argv = ["belief-lab", "export", "http://localhost:8501/?c=0.4&present=1", {str(tmp_path / "command.html")!r}]
try:
    launch.main()
finally:
    assert "streamlit" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)
    assert (tmp_path / "view.html").read_bytes() == (tmp_path / "command.html").read_bytes()


@pytest.mark.parametrize("address", ["/", "/?data=banana&noise=50&k=50", "/noise?data=glass", "/basics"])
def test_a_file_stays_under_two_megabytes(address):
    assert len(view(address).html.encode()) < 2_000_000


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("/novelty", "/ (The plane), /noise (Label noise), /basics (Basics), /students (Students)"),
        ("/?c=7", "“c” should be a number from 0 to 1"),
        ("/noise?levle=5", "“levle” is no setting"),
        ("/?data=upload-0a1b", "uploaded file"),
        ("/?model=radius&s=0", "0/0"),
    ],
)
def test_a_failed_export_names_its_cause_and_keeps_the_old_file(tmp_path, capsys, address, cause):
    (tmp_path / "old.html").write_text("old")
    assert run_command(["export", address, str(tmp_path / "old.html")]) == 1
    assert cause in capsys.readouterr().err
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("old.html", "old")]


@pytest.mark.parametrize(("name", "cause"), [("", "is not a file"), ("missing/view.html", "could not be written")])
def test_a_path_that_cannot_be_written_is_named(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        view("/basics").save(tmp_path / name)


@pytest.mark.parametrize("address", ["/", "/noise?class=2"])
def test_plain_arrays_with_numbered_classes_will_do(address):
    X, y = np.random.default_rng(0).normal(size=(12, 3)), [1, 2] * 6
    assert '["Dataset","your data"]' in view(address, Dataset(X, y, y)).html


def test_data_that_cannot_be_shown_is_refused():
    iris = load_dataset("iris")
    with pytest.raises(InputError, match="should be a Dataset"):
        view("/", iris.X)
    with pytest.raises(InputError, match="Basics shows no dataset"):
        view("/basics", iris)
    with pytest.raises(InputError, match="150 rows, but there are 3"):
        view("/", Dataset(iris.X, iris.labels[:3]))


def test_the_example_of_view_runs():
    assert doctest.testmod(views) == (0, 1)


@pytest.mark.parametrize(
    ("address", "picture"),
    [
        ("/noise/?level=5", "noise"),
        ("https://example.org/lab/basics/", "basics"),
        ("/lab/noise", "noise"),
        *((plane, "plane") for plane in ["", "?c=1", "/plane/", "/lab/?c=1", "http://localhost:8501"]),
        *((f"{host}/lab/", "plane") for host in ["https://example.org", "example.org", "localhost:8501"]),
    ],
)
def test_a_last_slash_or_a_prefix_leaves_the_page_as_it_is(address, picture):
    assert as_view(address).picture == picture


@pytest.mark.parametrize("address", ["/lessons/", "https://example.org/lab/lessons/?step=2"])
def test_a_last_slash_still_names_the_course(address):
    assert page_of(address) == "/lessons"


@pytest.mark.parametrize("address", ["/typo/", "/nosie/?data=wine", "http://localhost:8501/novelty/", "http://["])
def test_no_other_address_passes_for_the_plane(address):
    with pytest.raises(InputError, match="cannot be exported"):
        view(address)


def test_only_html_is_overwritten(tmp_path):
    basics, lesson = view("/basics"), tmp_path / "lesson.toml"
    lesson.write_text("mine")
    with pytest.raises(InputError, match="not an HTML file"):
        basics.save(lesson)
    assert lesson.read_text() == "mine"
    for name, old in [("old.HTM", "old"), ("empty", ""), ("earlier", "<!DOCTYPE html>")]:
        (tmp_path / name).write_text(old)
        basics.save(tmp_path / name)
        assert (tmp_path / name).read_text(encoding="utf-8") == basics.html


def test_the_draft_lies_in_the_targets_folder_and_so_has_its_permissions(tmp_path, monkeypatch):
    drafts = []
    monkeypatch.setattr(Path, "replace", lambda draft, _: drafts.append(draft))
    view("/basics").save(tmp_path / "view.html")
    assert [draft.parent for draft in drafts] == [tmp_path.resolve()]
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_the_commands_print_any_name_on_a_western_console(tmp_path):
    (tmp_path / "授業.toml").write_text('title = "T"\n[[step]]\ntitle = "S"\n"Ω" = 1', encoding="utf-8")
    program = """
from dashboard.commands import run_command
assert run_command(["export", "/basics", "図.html"]) == 0
assert run_command(["check", "."]) == 1
"""
    env = {**os.environ, "PYTHONIOENCODING": "cp1252", "PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=env, capture_output=True, check=True)
    assert b"Mistakes: 1." in done.stdout
    assert done.stderr == b""


def test_a_fault_of_ours_leaves_its_traceback_in_a_named_file(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(views, "export", lambda *_: 1 / 0)
    assert run_command(["export", "/", str(tmp_path / "view.html")]) == 1
    (log,), said = tmp_path.iterdir(), capsys.readouterr().err
    assert str(log) in said
    assert "Traceback" not in said
    assert "ZeroDivisionError" in log.read_text(encoding="utf-8")
