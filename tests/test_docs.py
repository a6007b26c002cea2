import doctest
import re
from pathlib import Path

import pytest

import core
from dashboard.lesson_reader.cards import work_out
from dashboard.lesson_reader.files import parse
from dashboard.pictures.catalogue import PATHS, painter

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# The files that extending.md names are the reader's to write.
DESCRIBING = [page for page in PAGES if page.name != "extending.md"]


def text(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["README.md", "docs/api.md", "docs/exporting.md", "docs/study.md"])
def test_the_examples_run_as_printed(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    options = {"module_relative": False, "encoding": "utf-8", "optionflags": doctest.NORMALIZE_WHITESPACE}
    failed, tried = doctest.testfile(name, **options)
    assert tried and not failed


def test_the_api_page_has_every_public_name():
    assert set(core.__all__) <= set(re.findall(r"`(\w+)", text("docs/api.md")) + imported_names("docs/api.md"))


def imported_names(page):
    return ", ".join(re.findall(r">>> from core import (.*)", text(page))).split(", ")


def test_the_sample_lesson_works():
    lesson = parse(re.search(r"```toml\n(.*?)```", text("docs/lessons.md"), re.DOTALL)[1])
    choice, opinion, goal = map(work_out, lesson.steps)
    assert (choice.answer, opinion.ask, goal.ask, lesson.slips) == ("It goes up", "opinion", "goal", [])


@pytest.mark.parametrize("picture", PATHS)
def test_the_lessons_page_lists_every_control(picture):
    section = rf"^### .*: `{PATHS[picture]}`\n\n\*\*Controls\.\*\*((?:.+\n)+)"
    [controls] = re.findall(section, text("docs/lessons.md"), re.MULTILINE)
    assert [part for part in painter(picture).PARTS if f"`{part}`" not in controls] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", text(page)):
        assert (page.parent / path).exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text(page.parent / path), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_table_row_runs_past_300_characters(page):
    rows = [line for line in text(page).splitlines() if line.lstrip().startswith("|")]
    assert [row for row in rows if len(row) > 300] == []


@pytest.mark.parametrize("page", DESCRIBING, ids=lambda page: page.name)
def test_the_paths_that_a_page_names_exist(page):
    paths = re.findall(r"`((?:core|dashboard|tests|benchmarks|docs|assets|\.ci)/[^`]*)`", text(page))
    scripts = [f"{folder}/{name}.py" for folder, name in re.findall(r"python -m (\w+)\.(\w+)", text(page))]
    assert [path for path in paths + scripts if not (ROOT / path).exists()] == []


def defines(path, name):
    """Whether a file has a class, function or constant for each part of a dotted name."""
    definition = r"^ *(?:export )?(?:def|class|function) {0}\b|^{0}\b.* = "
    return all(re.search(definition.format(part), text(path), re.MULTILINE) for part in name.split("."))


def test_a_name_is_in_the_file_where_the_architecture_puts_it():
    places = re.findall(r"`([\w.]+)`\s+in\s+`([\w./-]+\.(?:py|js))`", text("docs/architecture.md"))
    assert places
    assert [(name, path) for name, path in places if not defines(path, name)] == []
