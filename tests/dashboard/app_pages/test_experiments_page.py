import pytest


def test_each_dataset_gets_its_errors_its_panels_and_its_rows(visit, monkeypatch):
    monkeypatch.setattr("core.data.OFFLINE", ("glass", "iris"))
    page = visit("experiments")
    errors, *panels = page.pictures("chart")
    assert errors["rows"][1] == ["Iris", *(pytest.approx(mean / 1.1791 - 1, abs=0.03) for mean in (1.96, 2.15, 1.1791))]
    assert [panel["name"] for panel in panels] == [
        "Glass mean distance",
        "Iris mean distance",
        "Glass error",
        "Iris error",
    ]
    assert "closer of the two on 2 of 2 datasets" in page.html
    assert "fails on 1 of 2" in page.html
    assert "0.84 <small>paper: 0.83" in page.html


def test_a_panel_links_to_label_noise_with_the_same_settings(visit, monkeypatch):
    monkeypatch.setattr("core.data.OFFLINE", ("iris",))
    links = visit("experiments", kind="border", seed="3").app.get("page_link")
    assert [set(link.proto.query_string.split("&")) for link in links] == [
        {"data=iris", "kind=border", "seed=3"},
        {"data=iris", "kind=border", "seed=3", "baselines=1"},
    ]


@pytest.mark.slow
def test_all_the_offline_datasets_are_run(visit):
    page = visit("experiments")
    assert len(page.pictures("chart")) == 1 + 2 * 14
    assert "Iris, Banana, Breast Cancer" in page.html
