import pytest

from dashboard.pictures.noise import picture as noise


@pytest.mark.parametrize("metric", noise.METRIC.options)
def test_every_metric_draws(visit, metric):
    page = visit("noise", metric=metric, level="55", baselines="1", **{"class": "virginica"})
    assert page.pictures("noise")[0]["level"] == 55
    assert not page.messages("error") + page.messages("warning")


def test_an_undefined_metric_gets_its_reason(visit):
    assert "constant" in visit("noise", data="ionosphere", metric="mahalanobis").messages("error")
