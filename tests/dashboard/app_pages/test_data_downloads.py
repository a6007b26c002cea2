"""Who is reliable, and the ids in the numbers of charts."""

import numpy as np
import pandas as pd

from core.readers import File
from tests.dashboard.app_pages.test_data_page import choose

PLOTS = pd.DataFrame({"id": [f"p{k}" for k in range(60, 0, -1)], "u": np.arange(60) / 7, "v": np.arange(60) % 9 / 2})
PLOTS["class"] = np.repeat(["a", "b", "c"], 20)
ANNOTATOR = "Annotator, the least reliable first"


def charts(page):
    return {chart["name"]: chart for chart in page.pictures("chart")}


def answers(rows):
    return File("answers.csv", "\n".join(["item,annotator,answer", *rows]).encode())


def test_a_chart_of_rows_holds_their_ids(visit):
    header, *rows = charts(visit("data").drop(File("t.csv", PLOTS.to_csv(index=False).encode())))["weights"]["rows"]
    assert header == ["id", "u", "v", "weight"]
    assert [row[0] for row in rows if row[3]] == PLOTS.id[:20].tolist()


def test_the_chosen_annotator_outlasts_another_tab(visit):
    page = visit("data").drop(answers(f"i{k},{who}" for k in range(8) for who in ("Al,x", "Bo,x", "Cy,x", "Di,y")))
    choose(page, ANNOTATOR, "Di")
    for tab in ("From Python", "Who is reliable"):
        page.app.session_state["crowd"] = tab
        page.run()
    assert "“Di”, 0 of 8 match" in page.html and "between 0% and 37%" in page.html


def test_a_crowd_too_large_for_the_learned_rule_is_counted(visit):
    page = visit("data").drop(answers(f"i{k // 2},w{k},c{k // 2 % 100}" for k in range(3100)))
    assert len(charts(page)["accuracies"]["rows"]) == 3101


def test_a_tab_that_refuses_leaves_the_page(visit):
    page = visit("data").drop(answers(["1,Al,x", "2,Bo,y"]))
    assert "a second answer" in page.messages("info") and "Six ways" in page.app.expander[-1].label
