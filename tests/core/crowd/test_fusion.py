"""Fusing a crowd's answers, against combine, a library's alpha, and simulated truth."""

from dataclasses import replace

import krippendorff
import numpy as np
import pytest

from benchmarks.simulated_crowds import abstaining, plain_answers, simulated
from core import InputError, Mass, combine
from core.belief import COMBINATION_RULES
from core.belief.powerset import numbered_sets
from core.crowd import FUSION_RULES, compare_rules, fuse_answers, krippendorff_alpha, label_again
from core.crowd.fusion import fuse_learned
from core.crowd.review import scores


def table(rows, n_classes=2):
    """One row an item, and one column an annotator."""
    rows = np.array(rows)
    return plain_answers(n_classes, *np.indices(rows.shape).reshape(2, -1), rows.ravel())


def with_sets(seed=0, n_items=6, per_item=4, n_classes=3):
    rng = np.random.default_rng(seed)
    sets = numbered_sets(np.arange(1, 2**n_classes), n_classes)
    answers = table(rng.integers(len(sets), size=(n_items, per_item)), n_classes)
    return replace(answers, sets=sets, certainty=rng.integers(6, size=len(answers.item)) / 5)


@pytest.mark.parametrize("rule", COMBINATION_RULES)
@pytest.mark.parametrize("answers", [with_sets(), table([[0, 1, 2, 0] * 3, [11] * 11 + [4]], 12), with_sets(1, 2, 12)])
def test_each_label_is_what_combine_gives(answers, rule):
    labels = fuse_answers(answers, rule, reliability=0.9).labels
    for k, label in enumerate(labels):
        assert label.isclose(combine(list(answers.masses[answers.item == k].discount(0.1)), rule))


@pytest.mark.parametrize("rule", FUSION_RULES)
@pytest.mark.parametrize("n_answers", [0, 2])
def test_no_answer_and_dont_know_give_total_ignorance(rule, n_answers):
    answers = replace(table([[0, 0], [0, 1]]), certainty=np.array([0, 0, 0.5, 0.5])).only(np.arange(n_answers))
    assert fuse_answers(answers, rule).labels.commonality([0, 1]).tolist() == [1, 1]


def test_reliability_makes_dempsters_rule_usable():
    answers = table([[0, 0, 1]] * 50)
    with pytest.raises(InputError, match=r"reliability=.* 50 items \(“0”, “1”, “2”, …\)\.$"):
        fuse_answers(answers, "dempster")
    assert fuse_answers(answers, "dempster", 0.9).labels[0].bel(0) == pytest.approx(0.099 / 0.109)


@pytest.mark.parametrize("reliability", [0, 90, np.nan, "0.9", True])
def test_a_reliability_is_a_share(reliability):
    with pytest.raises(InputError, match="above 0 and at most 1"):
        fuse_answers(table([[0]]), reliability=reliability)


def test_disagreement_is_noted_only_where_it_leaves_nothing():
    answers = table([[0, 1], [0, 0]])
    assert fuse_answers(answers).notes == fuse_answers(answers, "pcr6").notes == ()
    assert "total ignorance for 1 item (“0”)" in fuse_answers(answers, "yager").notes[0]


@pytest.mark.slow
@pytest.mark.parametrize(("rule", "shape"), [("pcr6", (500, 20)), ("cautious", (20_000, 5))])
def test_many_items_on_eleven_classes(rule, shape):
    answers = table(np.random.default_rng(0).integers(11, size=shape), 11)
    last = answers.masses[answers.item == shape[0] - 1].discount(0.1)
    assert fuse_answers(answers, rule, 0.9).labels[-1].isclose(combine(list(last), rule))


def test_learned_beats_the_vote_where_most_annotators_guess():
    rng = np.random.default_rng(0)
    truth = rng.integers(3, size=400)
    skill = [0.9, 0.9, 0.9, 0, 0, 0, 0]
    answers = table(np.where(rng.random((400, 7)) < skill, truth[:, None], rng.integers(3, size=(400, 7))), 3)
    fused = fuse_answers(answers, "learned")
    assert scores(fused.labels.pignistic(), truth)[0] > 0.97 > 0.92 > scores(answers.vote(), truth)[0]
    assert fused.annotators.accuracy.to_numpy() == pytest.approx([0.93] * 3 + [0.33] * 4, abs=0.06)
    assert fused.confusions.sum(axis=1).to_numpy() == pytest.approx(1)


def test_learned_ignores_the_order_of_the_rows():
    answers, rng = with_sets(n_items=40), np.random.default_rng(0)
    checked = rng.integers(-9, 3, size=40).clip(-1)
    items, annotators = rng.permutation(40), rng.permutation(4)
    shuffled = replace(
        answers,
        items=list(items),
        annotators=list(annotators),
        item=np.argsort(items)[answers.item],
        annotator=np.argsort(annotators)[answers.annotator],
        sets=answers.sets[::-1],
        answer=len(answers.sets) - 1 - answers.answer,
    ).only(rng.permutation(160))
    (labels, first), (others, second) = fuse_learned(answers, checked), fuse_learned(shuffled, checked[items])
    assert labels[items].isclose(others).all()
    assert np.array_equal(first.probabilities[items], second.probabilities)
    assert first.confusions.equals(second.confusions.sort_index())


@pytest.mark.parametrize("answers", [with_sets(), simulated(0, 60, 40, 3, 5)[0]])
def test_a_learned_label_is_half_the_average(answers):
    labels, learned = fuse_learned(answers)
    alone = Mass(answers.frame, [[k] for k in answers.frame], learned.probabilities)
    assert labels.isclose(combine([alone, fuse_answers(answers).labels], "average")).all()


@pytest.mark.parametrize("n_classes", [2, 3, 6])
def test_sources_that_name_one_class_or_abstain_get_their_vote(n_classes):
    answers, _ = abstaining(0, n_classes)
    assert fuse_answers(answers, "learned").labels.pignistic() == pytest.approx(answers.vote())


def test_learned_still_sees_through_annotators_who_always_give_one_answer():
    truth = np.arange(100) % 2
    answers = table(np.column_stack([truth, truth, np.zeros((100, 3), dtype=int)]))
    assert scores(fuse_answers(answers, "learned").labels.pignistic(), truth)[0] == 1
    assert scores(answers.vote(), truth)[0] == 0.5


def test_true_classes_only_score():
    answers, truth = simulated(0, 200, 3, 3, 10)
    told = replace(answers, known=truth)
    blind, given = fuse_answers(answers, "learned"), fuse_answers(told, "learned")
    assert np.array_equal(blind.labels.values, given.labels.values)
    assert blind.confusions.equals(given.confusions) and blind.annotators.equals(given.annotators)
    assert tuple(compare_rules(told).loc["learned", ["accuracy", "brier"]]) == scores(blind.labels.pignistic(), truth)


def test_checked_items_get_their_class_and_expose_a_crowd_that_swaps_the_classes():
    truth = np.arange(100) % 2
    answers = table(np.tile(1 - truth[:, None], 3)).only(np.arange(3, 300))  # nobody answered the first item
    labels, learned = fuse_learned(answers, checked=np.where(np.arange(100) < 80, truth, -1))
    assert labels[:80].isclose(Mass.from_labels(truth[:80], answers.frame)).all()
    assert scores(learned.probabilities[80:], truth[80:])[0] == 1
    assert learned.confusions.loc[(0, 0), 1] > 0.9


@pytest.mark.parametrize("seed", range(3))
def test_alpha_matches_the_library(seed):
    def theirs(answers, distance):
        data = np.full((len(answers.annotators), len(answers.items)), np.nan)
        data[answers.annotator, answers.item] = answers.answer
        return krippendorff.alpha(data, value_domain=range(len(answers.sets)), level_of_measurement=distance)

    plain, vague = simulated(seed, 60, 4, 3, 5)[0], with_sets(seed, 30)
    assert krippendorff_alpha(plain) == pytest.approx(theirs(plain, "nominal"))
    sets = vague.sets
    jaccard = 1 - (sets[:, None] & sets).sum(axis=2) / (sets[:, None] | sets).sum(axis=2)
    expected = theirs(vague.only(vague.says_something), lambda *_, **__: jaccard)
    assert krippendorff_alpha(vague) == pytest.approx(expected)


@pytest.mark.parametrize("rows", [[[0], [1]], [[0, 0], [0, 0]]])
def test_alpha_needs_a_pair_and_some_variety(rows):
    assert np.isnan(krippendorff_alpha(table(rows)))


def test_the_least_settled_items_come_first():
    again = label_again(fuse_answers(table([[0, 0, 0, 0], [0, 1, 1, 1], [0, 0, 1, 1]])))
    assert again.probability.to_dict() == {2: 0.5, 1: 0.75, 0: 1} and list(again.index) == [2, 1, 0]
    assert again.label[1] == 1


def test_the_comparison_shares_ties_and_gives_refusals():
    found = compare_rules(replace(table([[0, 1], [0, 0], [1, 1]]), known=np.array([0, 0, -1])))
    assert found.loc["vote", ["accuracy", "brier"]].tolist() == [0.75, 0.25]
    assert np.isnan(found.accuracy["dempster"]) and "reliability=" in found.refusal["dempster"]


def test_learned_weighs_an_answer_by_its_certainty_and_splits_a_set():
    answers = replace(
        table([[0, 1], [2, 2]], 3),
        sets=np.array([[1, 0, 0], [0, 1, 0], [0, 1, 1]], dtype=bool),
        certainty=np.array([1, 0.2, 1, 1]),
    )
    surer, vague = fuse_answers(answers, "learned").labels.pignistic()
    assert surer.argmax() == 0 and vague.argmin() == 0


def test_an_annotator_with_one_answer_counts_as_ordinary():
    answers, _ = simulated(0, 300, 3, 5, 10)
    annotator = np.concatenate([[10], answers.annotator[1:]])
    fused = fuse_answers(replace(answers, annotators=list(range(11)), annotator=annotator), "learned")
    accuracy = fused.annotators.accuracy
    assert accuracy[:10].min() < accuracy[10] < accuracy[:10].max()


def test_the_learned_rule_follows_a_lone_answer():
    assert fuse_answers(table([[1]], 3), "learned").labels.pignistic().argmax() == 1
