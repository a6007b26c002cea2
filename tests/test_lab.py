"""The lab's notebook, run cell by cell with its solutions. It has no magics, so it needs no kernel."""

import re
from pathlib import Path

import nbformat
import pytest

LAB = Path(__file__).parents[1] / "docs/lab"
NOTEBOOK = nbformat.read(LAB / "lab.ipynb", as_version=4)
CELLS = [cell for cell in NOTEBOOK.cells if cell.cell_type == "code"]
SOLUTIONS = re.findall(r"```python\n(.*?)```", (LAB / "solutions.md").read_text(encoding="utf-8"), re.DOTALL)


def is_tagged(cell, tag):
    return tag in cell.metadata.get("tags", [])


def run(solutions):
    names, left = {}, list(solutions)
    for cell in CELLS:
        exec(left.pop(0) if is_tagged(cell, "task") else cell.source, names)
    assert not left
    return names


def test_the_notebook_is_valid_and_holds_no_solution():
    nbformat.validate(NOTEBOOK)
    assert not any(cell.outputs for cell in CELLS)
    tasks = [place for place, cell in enumerate(CELLS) if is_tagged(cell, "task")]
    for place, solution in zip(tasks, SOLUTIONS, strict=True):
        assert CELLS[place].source.splitlines()[0] == solution.splitlines()[0]
        assert CELLS[place].source.endswith("raise NotImplementedError")
        assert is_tagged(CELLS[place + 1], "check")


@pytest.mark.slow
@pytest.mark.filterwarnings("error::UserWarning")
def test_the_solved_lab_runs_from_any_folder_and_bears_out_its_answers(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = run(SOLUTIONS)
    assert capsys.readouterr().out.count("is right.") == len(SOLUTIONS)
    assert not list(tmp_path.iterdir())
    detection = {case: rates[0] for case, rates in names["results"].items()}
    assert detection["class_2", "Cf2"] == pytest.approx(1 / 3, abs=0.05)
    for cultivar, wines in names["y_test"].value_counts().items():
        assert round(wines * abs(detection[cultivar, "Cf2"] - detection[cultivar, "rejection"])) <= 1
    assert names["scores"].round(2).to_dict() == {"average": 0.70, "learned": 0.94}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("right", "slip"),
    [
        ("focal <= subset", "focal == subset"),
        ("mass / (1 - conflict)", "mass"),
        ("products.get(b & c, 0) + ", ""),
        ("X[y != hidden]", "X"),
        ("evidence=model, ", ""),
        ("is_flagged[~is_hidden]", "is_flagged"),
        ("idxmax", "idxmin"),
        ("rule=rule", 'rule="average"'),
    ],
)
def test_the_checks_catch_a_students_slip(right, slip):
    with pytest.raises(AssertionError):
        run([solution.replace(right, slip) for solution in SOLUTIONS])
