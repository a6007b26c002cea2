import doctest
import re
from pathlib import Path

import pytest

import core
from core.evaluation import PLAIN, Plan, evaluate, summary
from dashboard.lessons.cards import work_out
from dashboard.lessons.files import parse
from dashboard.pictures.catalogue import PATHS, painter

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["README.md", "docs/api.md", "docs/exporting.md", "docs/study.md"])
def test_the_examples_run_as_printed(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    options = {"module_relative": False, "encoding": "utf-8", "optionflags": doctest.NORMALIZE_WHITESPACE}
    failed, tried = doctest.testfile(name, **options)
    assert tried and not failed


def test_evaluate_gives_the_numbers_of_the_worked_study():
    data = core.read_answers(ROOT / "docs/study/answers.csv", ROOT / "docs/study/features.csv", scale=7)
    table = summary(evaluate(data, Plan())).drop(PLAIN)
    for method, row in table[["u65", "coverage", "size"]].iterrows():
        assert " ".join([method, *row.map("{:.3f}".format)]) in " ".join(text("docs/study.md").split())


def test_the_api_page_imports_every_public_name():
    imported = ", ".join(re.findall(r">>> from core import (.*)", text("docs/api.md"))).split(", ")
    assert set(imported) == set(core.__all__)


def test_the_sample_lesson_works():
    lesson = parse(re.search(r"```toml\n(.*?)```", text("docs/lessons.md"), re.DOTALL)[1])
    choice, opinion, goal = map(work_out, lesson.steps)
    assert (choice.answer, opinion.ask, goal.ask, lesson.slips) == ("It goes up", "opinion", "goal", [])


@pytest.mark.parametrize("picture", PATHS)
def test_the_table_of_pictures_lists_every_control(picture):
    table = text("docs/lessons.md").partition("## Pictures")[2]
    [controls] = re.findall(rf"^\| `{PATHS[picture]}` \|(.*?)\|", table, re.MULTILINE)
    assert [part for part in painter(picture).PARTS if f"`{part}`" not in controls] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", text(page)):
        assert (page.parent / path).exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text(page.parent / path), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
