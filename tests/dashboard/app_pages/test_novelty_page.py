import io

import pandas as pd
import pytest
import streamlit as st

from core import CautiousClassifier, compare_novelty, load_dataset
from dashboard.app_pages.novelty.comparison import most_kept


def test_the_page_shows_what_the_library_computes(visit, monkeypatch):
    offered = {}
    monkeypatch.setattr(st, "download_button", lambda label, content, name, *_, **__: offered.update({name: content}))
    link = {"data": "wine", "novel": "hide:class_0", "model": "tree", "score": "lof", "splits": "2", "flagged": "20"}
    page, wine = visit("novelty", **link), load_dataset("wine")
    model = CautiousClassifier("tree", conformity="lof")
    table = compare_novelty(wine.X, wine.y, "class_0", model, shares=[0.2], splits=2)
    detection = table.query("method == 'cf2' and share == 0.2").detection
    assert f"<td>Cf2</td><td>{detection.mean():.2f} <small>± {detection.std():.2f}" in page.html
    means = table[table.share == 0.2].groupby("method").mean()
    best = means.loc[means.detection.idxmax()]
    assert page.pictures("chart")[0]["rows"][1][1:] == pytest.approx([best.detection, best.false_alarm])
    assert page.url == link
    saved = pd.read_csv(io.BytesIO(offered["novelty-scores.csv"]()), index_col="Method").loc["Cf2"]
    assert saved[["Novel: detected", "Novel: detected (sd)"]].tolist() == pytest.approx(detection.agg(["mean", "std"]))


def test_bad_values_fall_back_with_a_notice(visit):
    page = visit("novelty", splits="2", flagged="70", novel="hide:rose")
    assert page.messages("warning").count("should be") == 2
    assert "it keeps the class versicolor for 100% of the novel points" in page.html
    assert not page.app.info


def test_empty_neighbourhoods_are_named(visit):
    page = visit("novelty", data="wine", model="radius", splits="2")
    assert "The neighbourhood is empty for 100% of ordinary" in page.messages("warning")
    assert "it keeps each known class for 100%" in page.html


@pytest.mark.slow
def test_the_ensemble_is_compared_with_rejection_on_it(visit):
    page, iris = visit("novelty", score="ensemble", calibration="score", splits="2"), load_dataset("iris")
    model = CautiousClassifier(conformity="ensemble", calibration="score")
    table = compare_novelty(iris.X, iris.y, "virginica", model, shares=[0.05], splits=2)
    for method, name in [("cf2", "Cf2"), ("rejection-score", "Rejection, same score")]:
        detection = table[table.method == method].detection
        assert f"<td>{name}</td><td>{detection.mean():.2f} <small>± {detection.std():.2f}" in page.html


def test_classes_that_are_kept_equally_often_are_both_named():
    assert most_kept(pd.Series({"a": 0.7, "b": 0.7, "c": 0.1})) == "the class a and the class b for 70%"


def test_evidential_knn_is_compared_without_a_word_of_the_idm(visit):
    page, iris = visit("novelty", model="eknn", splits="2"), load_dataset("iris")
    table = compare_novelty(iris.X, iris.y, "virginica", CautiousClassifier("eknn"), shares=[0.05], splits=2)
    detection = table.query("method == 'cf2'").detection
    assert f"<td>Cf2</td><td>{detection.mean():.2f} <small>± {detection.std():.2f}" in page.html
    assert "IDM" not in page.html + page.messages("markdown") + str(page.pictures("chart"))
    assert "Caution s" not in [field.label for field in page.app.number_input]


def test_a_classifier_is_named_and_no_samples_are_said_to_count(visit):
    page, iris = visit("novelty", model="logistic", splits="2"), load_dataset("iris")
    table = compare_novelty(iris.X, iris.y, "virginica", CautiousClassifier("logistic"), shares=[0.05], splits=2)
    detection = table.query("method == 'cf2'").detection
    assert f"<td>Cf2</td><td>{detection.mean():.2f} <small>± {detection.std():.2f}" in page.html
    assert "Logistic regression alone cannot say “unknown”: it keeps the class versicolor for 100%" in page.html
    assert "nearby" not in page.html + page.messages("markdown")


def test_the_scaling_is_used_and_named(visit):
    page, wine = visit("novelty", data="wine", scaling="none", splits="2"), load_dataset("wine")
    table = compare_novelty(wine.X, wine.y, "class_2", shares=[0.05], splits=2, scaling="none")
    assert f"Cf2 flags {table[table.method == 'cf2'].detection.mean():.0%} of them" in page.html
    assert "features left as they are." in page.html


def test_a_released_link_opens_and_a_level_too_low_for_conformal_prediction_is_explained(visit):
    page = visit("novelty", calibration="decision", method="rejection-score", flagged="2", splits="2")
    assert not page.app.warning
    # Two classes of 35 training rows each give 11 to calibrate, so the least p-value is 1/23.
    assert "at least 4.3% here" in page.messages("info")
