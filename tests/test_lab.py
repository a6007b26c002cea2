"""The lab's notebook, run cell by cell, solved and unsolved. It has no magics, so it needs no kernel."""

import re
from pathlib import Path

import nbformat
import pytest

LAB = Path(__file__).parents[1] / "docs/lab"
NOTEBOOK = nbformat.read(LAB / "lab.ipynb", as_version=4)
CELLS = [cell for cell in NOTEBOOK.cells if cell.cell_type == "code"]
SOLUTIONS = re.findall(r"```python\n(.*?)```", (LAB / "solutions.md").read_text(encoding="utf-8"), re.DOTALL)

# The task, a piece of its solution, what a student writes in its place, and what the check then says.
SLIPS = [
    (1, "focal <= subset", "focal == subset", "smaller sets"),
    (1, "focal <= subset", "focal < subset", "the set itself"),
    (1, "focal <= subset", "focal >= subset", "not the sets that contain it"),
    (1, "focal & subset", "focal >= subset", "shares one class"),
    (1, "return belief", "belief", "forget `return`"),
    (2, "mass / (1 - conflict)", "mass", "Divide by 1 − K"),
    (2, "products.get(e & f, 0) + ", "", "Add them"),
    (2, "products.pop", "products.get", "Remove the empty set"),
    (3, " + s", "", "not by N"),
    (3, "count / total", "(count + s) / total", "That is the plausibility"),
    (3, "frozenset({name})", "name", "must be a set"),
    (4, "(_, plausibility)", "(plausibility, _)", "not its belief"),
    (4, ">= best - 1e-12", "> best", "Equal numbers"),
    (4, " - 1e-12", "", "rounding"),
    (5, "conformity * mass", "(1 - conformity) * mass", "not by 1 − C"),
    (5, "revised[frozenset({core.UNKNOWN})] =", "revised[OMEGA] +=", "Cf1"),
    (5, "frozenset({core.UNKNOWN})", "OMEGA | {core.UNKNOWN}", "Cf3"),
    (6, "name in classes", "name in neighbours", "Count every class"),
    (6, "[*classes, core.UNKNOWN]", "classes", "give core.UNKNOWN"),
    (7, "total / 2", "total", "Multiply the sum by 1/2"),
    (7, "math.sqrt", "", "Take the square root"),
    (7, "for f in delta", "for f in [e]", "two different sets"),
    (7, "m1.keys() | m2.keys()", "m1", "both mass functions"),
    (8, "range(i)", "range(len(points))", "i ≠ j"),
    (8, "1 - jousselme", "jousselme", "1 minus"),
    (8, "lower += weights[i] * weights[j]", "lower += 1", "sum of the products"),
    (8, "math.nan", "0", "only one point"),
    (9, "label.get(exact, 0) == 1", "any(target in focal for focal in label)", "“a or b”"),
    (9, "== 1", "> 0", "0.9 on the target is vague"),
]


def is_tagged(cell, tag):
    return tag in cell.metadata.get("tags", [])


TASKS = [cell.source for cell in CELLS if is_tagged(cell, "task")]
CHECKS = [cell.source for cell in CELLS if is_tagged(cell, "check")]


def run(cells, solutions):
    names, left = {}, iter(solutions)
    for cell in cells:
        exec(next(left) if is_tagged(cell, "task") else cell.source, names)
    return names


@pytest.fixture(scope="module")
def solved():
    """The names that the checks use."""
    return run([cell for cell in CELLS[:-2] if not is_tagged(cell, "check")], SOLUTIONS)


def run_check(solved, task, answer):
    names = dict(solved)
    exec(answer, names)
    exec(CHECKS[task - 1], names)


def test_each_task_has_hints_and_a_check_and_no_solution():
    nbformat.validate(NOTEBOOK)
    assert not any(cell.outputs for cell in CELLS)
    cells = NOTEBOOK.cells
    places = [place for place, cell in enumerate(cells) if is_tagged(cell, "task")]
    for place, solution in zip(places, SOLUTIONS, strict=True):
        assert cells[place - 1].source.count("<details><summary>Hint") == 3
        assert cells[place].source.splitlines()[0] == solution.splitlines()[0]
        assert cells[place].source.endswith("raise NotImplementedError")
        assert is_tagged(cells[place + 1], "check")
    assert {task for task, *_ in SLIPS} == set(range(1, len(TASKS) + 1))


@pytest.mark.slow
@pytest.mark.filterwarnings("error::UserWarning")
def test_the_solved_lab_runs_from_any_folder_and_bears_out_its_answers(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = run(CELLS, SOLUTIONS)
    assert capsys.readouterr().out.count("is right.") == len(SOLUTIONS)
    assert not list(tmp_path.iterdir())
    assert (19 * names["flag_rates"].loc["class_2"]).round().tolist() == [8, 8, 18, 18]

    errors = names["errors"]
    assert errors.loc["at random"].agg(["min", "max"]).round().to_numpy().tolist() == [[6, 3], [26, 4]]
    assert errors.loc["at the borders", "class_1"].round().tolist() == [3, 19]
    assert errors.index[errors.mdrl < errors.exact_only].tolist() == [("at the borders", "class_1")]
    at_random, at_borders = names["spreads"].values()
    assert at_random["MDRL"] > at_random["true spread"] > at_borders["exact labels only"]

    exec(CELLS[-1].source.replace("VAGUE_SHARE = 0.5", "VAGUE_SHARE = 1"), names)
    assert names["errors"].count().to_dict() == {"mdrl": 6, "exact_only": 0}


@pytest.mark.slow
def test_the_unsolved_lab_stops_only_where_code_is_missing(capsys):
    names, stopped = {}, []
    for cell in CELLS:
        try:
            exec(cell.source, names)
        except NotImplementedError:
            stopped.append(cell.source)
    assert set(CHECKS) <= set(stopped)
    assert "is right." not in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize(("task", "right", "slip", "advice"), SLIPS)
def test_a_check_names_a_students_slip(solved, task, right, slip, advice):
    with pytest.raises(AssertionError, match=re.escape(advice)):
        run_check(solved, task, SOLUTIONS[task - 1].replace(right, slip))
