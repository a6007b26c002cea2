import pytest

from core import evaluate, mdrl_report, read_answers
from tests.core.readers.test_checks import crowd

CHECKS = b"item,class\ni0,b\ni1,a\ni2,b\n"


@pytest.mark.slow
def test_a_file_of_checks_changes_the_page_as_it_changes_python(visit):
    tables = crowd()
    page = visit("data").drop(("answers.csv", tables[0].to_csv(index=False).encode()))
    page.add("checked", ("checks.csv", CHECKS))
    page.add("features", ("features.csv", tables[1].to_csv(index=False).encode()))
    page.click("Evaluate")
    data = read_answers(*tables, checked={"i0": "b", "i1": "a", "i2": "b"})
    (found,), (*_, report) = (page.app.session_state[name].values() for name in ("evaluation", "reports"))
    assert found.scores.equals(evaluate(data).scores) and found.n_true == 87
    assert list(report.weight) == list(mdrl_report(data.X, data.labels).weight)
    assert "3 labels checked" in page.html and "87 unchecked rows" in page.html
    assert "3 labels checked" in page.go("plane", data=page.url["data"]).html


def test_a_refused_file_of_checks_names_its_fault_and_adds_nothing(visit):
    page = visit("data", data="iris").add("checked", ("checks.csv", b"item,class\n1,setosa\n2,rose\n"))
    assert "“rose”" in page.messages("error") and "label checked" not in page.html
