import doctest
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from core import Dataset, InputError, load_dataset
from dashboard import view
from dashboard.commands import run_command
from dashboard.hosts.file import views

ROOT = Path(__file__).parents[2]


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
