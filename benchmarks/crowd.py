"""The learned rule beside the majority vote and crowd-kit's Dawid-Skene: accuracy, Brier score and time.

Each folder holds answer.csv, with the columns question, worker and answer, and truth.csv, with question and truth.
crowd-kit comes with `pip install -e ".[benchmarks]"`.
"""

from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import parser, rounds, rows
from benchmarks.simulated_crowds import abstaining, plain_answers, simulated, simulated_with_sets
from benchmarks.timing import peak_megabytes, timed
from core.crowd import fuse_answers
from core.crowd.fusion import fuse_learned
from core.crowd.learned import Settings, fit
from core.crowd.review import scores

CHOOSING, CHECKING = range(100), range(1000, 1040)  # seeds
MATRIX_PRIORS = [(1, 0.3, 0), (1, 0.3, 3), (1, 0.45, 4), (0.5, 0.45, 6), (2, 0.3, 3), (2, 0.45, 3)]
ANCHORS = [1, 10, 30, 100]


def coded(table):
    """Answers from crowd-kit's kind of table, whose tasks and labels are numbered from 0."""
    workers = pd.factorize(table.worker)[0]
    return plain_answers(table.label.max() + 1, table.task.to_numpy(), workers, table.label.to_numpy())


def vote(table):
    return coded(table).vote()


def dawid_skene(table):
    from crowdkit.aggregation import DawidSkene

    found = DawidSkene().fit_predict_proba(table)
    return found.sort_index().reindex(columns=range(table.label.max() + 1), fill_value=0).to_numpy()


def learned(table):
    return fuse_learned(coded(table))[0].pignistic()


METHODS = {"Vote": vote, "Dawid-Skene": dawid_skene, "Learned": learned}


def read(folder):
    given, truth = pd.read_csv(folder / "answer.csv"), pd.read_csv(folder / "truth.csv", index_col="question").truth
    given = given.drop_duplicates(["question", "worker"], keep="last", ignore_index=True)  # as read_answers does
    (task, items), (label, classes) = pd.factorize(given.question), pd.factorize(given.answer, sort=True)
    table = pd.DataFrame({"task": task, "worker": given.worker, "label": label})
    return table, classes.get_indexer(truth.reindex(items))


def tabled(answers, truth):
    return pd.DataFrame({"task": answers.item, "worker": answers.annotator, "label": answers.answer}), truth


def scored(table, truth):
    return np.array([scores(method(table)[truth >= 0], truth[truth >= 0]) for method in METHODS.values()])


def cells(results):
    return " | ".join(f"{accuracy:.1%}, {brier:.3f}" for accuracy, brier in results)


def report(name, table, truth, repeats):
    theirs, ours = timed([partial(dawid_skene, table), partial(learned, table)], repeats)
    results = scored(table, truth)
    print(f"| {name} | {cells(results)} | {theirs} | {ours} | {theirs.median / ours.median:.1f} |", flush=True)
    return results


def choose_settings(simulate, seeds):
    print(simulate.__name__)
    crowds = [(answers.only(answers.says_something), truth) for answers, truth in map(simulate, seeds)]
    for prior, anchor in product(MATRIX_PRIORS, ANCHORS):
        settings = Settings(*prior, anchor)
        found = [scores(fit(answers, settings=settings)[0], truth) for answers, truth in crowds]
        print(f"{settings}: {cells([np.mean(found, axis=0)])}", flush=True)


def main():
    flags = parser(__doc__, repeats=3)
    flags.add_argument("folders", nargs="*", type=Path, help="real crowds")
    flags.add_argument("--settings", action="store_true", help="only score settings, on the crowds that chose them")
    options = flags.parse_args()
    few = slice(2 if options.smoke else None)
    if options.settings:
        choose_settings(simulated, CHOOSING[few])
        return choose_settings(simulated_with_sets, CHOOSING[:40][few])

    print(f"| Crowd | {' | '.join(METHODS)} | Dawid-Skene's time | Learned's time | Ratio |\n{'|---' * 7}|")
    if real := [report(folder.name, *read(folder), rounds(options)) for folder in options.folders]:
        print(f"| Mean of {len(real)} real crowds | {cells(np.mean(real, axis=0))} | | | |")
    for n_classes in (3, 6):
        results = [scored(*tabled(*abstaining(seed, n_classes))) for seed in CHECKING[:5][few]]
        print(f"| Six sources that abstain, {n_classes} classes | {cells(np.mean(results, axis=0))} | | | |")
    report("Simulated, 50,000 answers", *tabled(*simulated(1000, rows(10_000, options), 4, 5, 500)), rounds(options))
    results = np.array([scored(*tabled(*simulated(seed))) for seed in CHECKING[few]])
    print(f"| Mean of {len(results)} simulated crowds | {cells(results.mean(axis=0))} | | | |\n")
    for column, name in enumerate(["the vote", "Dawid-Skene"]):
        leads = 100 * (results[:, 2, 0] - results[:, column, 0])
        print(f"Simulated crowds lost to {name}, in points: {np.sort(-leads[leads < 0]).round(1)}")

    large = simulated(1000, rows(100_000, options), 4, 5, 2000)[0]
    works = {rule: partial(fuse_answers, large, rule) for rule in ("average", "learned")}
    for (rule, work), times in zip(works.items(), timed(works.values(), rounds(options)), strict=True):
        print(f"{len(large.item):,} answers, {rule}, with agreement: {times}, {peak_megabytes(work):.0f} MB")


if __name__ == "__main__":
    main()
