import pytest

from dashboard.pictures.noise import picture as noise
from dashboard.pictures.noise import sweep
from dashboard.settings.data_sources import builtin


@pytest.mark.parametrize("metric", noise.METRIC.options)
def test_every_metric_draws(visit, metric):
    page = visit("noise", metric=metric, level="55", baselines="1", **{"class": "virginica"})
    assert page.pictures("noise")[0]["level"] == 55
    assert not page.messages("error") + page.messages("warning")


def test_an_undefined_metric_gets_its_reason(visit):
    assert "constant" in visit("noise", data="ionosphere", metric="mahalanobis").messages("error")


@pytest.mark.slow
def test_the_page_explains_a_curve_that_departs_from_the_paper():
    def remarks(name, target, kind):
        found = sweep.sweep(builtin(name), target, kind, "euclidean", True, 0, "jousselme")
        return " ".join(sweep.remarks(found.curve, kind))

    assert "leaves the band" in remarks("breast_cancer", "malignant", "imprecision")
    assert "below the global mean" in remarks("ecoli", "cp", "imprecision")
    assert remarks("wine", "class_0", "ignorance") == ""
