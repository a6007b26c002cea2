"""What the pages that Python draws say about their numbers."""

import numpy as np
import pandas as pd
import pytest

from core import __version__
from core.readers.files import File


def upload(rows=36, scale=1.0, certainty=0.6):
    y = np.resize(list("abc"), rows)
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(rows, 2)) * scale, columns=["p", "q"])
    masses = {f"m({label})": (y == label) * certainty for label in "abc"}
    table = table.assign(**{"true class": y, **masses, "m(*)": 1 - certainty})
    return File("t.csv", table.to_csv(index=False).encode())


@pytest.mark.parametrize(("certainty", "said"), [(0.6, True), (1.0, False)])
def test_label_noise_says_when_it_sets_an_uploads_labels_aside(visit, certainty, said):
    page = visit("data").drop(upload(certainty=certainty))
    page.go("noise", data=page.url["data"])
    assert ("each row starts with its true class" in page.messages("info")) == said


@pytest.mark.parametrize(("rows", "has_interval"), [(30, False), (300, True)])
def test_the_interval_stands_apart_from_the_truth_and_few_rows_get_none(visit, rows, has_interval):
    page = visit("data").drop(upload(rows))
    [table] = [element.proto.body for element in page.app.get("html") if "Ground truth</th>" in element.proto.body]
    assert "interval" not in table
    assert ("Approximate 95% interval of MDRL" in page.html) == has_interval
    assert not any("error_x" in trace and trace["error_x"] for trace in page.pictures("chart")[0]["figure"]["data"])
    assert "only if at least 40 rows count" in page.html


def test_a_chart_of_an_upload_names_what_made_it(visit):
    page = visit("data").drop(upload()).set("selectbox", "data.metric", "cityblock")
    version, data, settings = page.envelopes("chart")[0]["madeWith"]["program"].split("; ", 2)
    assert version == f"Belief Lab {__version__}"
    assert data.startswith(f"data=t ({page.url['data']}")
    assert settings == "rows=36; metric=cityblock; scaled=1; seed=0; class=a"
