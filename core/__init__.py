"""Belief Lab: belief functions, conformity operators and MDRL.

The names below are the public interface. The modules behind them may change.
"""

from .atypicality.decision_ranges import decision_ranges
from .atypicality.operators import cf1, cf2, cf3
from .atypicality.properties import check_properties
from .belief.combination import combine
from .belief.decisions import interval_dominance, interval_dominance_with_trigger
from .belief.distances import jousselme
from .belief.frames import UNKNOWN
from .belief.idm import idm
from .belief.mass import Mass
from .classifiers.cautious import CautiousClassifier
from .classifiers.coverage import with_coverage
from .classifiers.evidential_knn import EvidentialKNN
from .classifiers.explanation import explain
from .classifiers.scaler import AutoScaler
from .classifiers.set_prediction import predict_set
from .data.builtin import load_dataset
from .data.dataset import Dataset
from .errors import InputError
from .evaluation.cross_validation import evaluate
from .evaluation.novelty import compare_novelty
from .evaluation.review import review_labels
from .evaluation.set_scores import set_scorer, set_scores
from .readers.answers import read_answers
from .readers.credal import read_credal
from .readers.table import read_table
from .rich_labels.experiments import run_experiments
from .rich_labels.mdrl import mdrl, mean_distance
from .rich_labels.refined import refine_labels, refined_mdrl
from .rich_labels.report import mdrl_report
from .rich_labels.sweep import noise_sweep
from .version import __version__ as __version__

__all__ = [
    "UNKNOWN",
    "AutoScaler",
    "CautiousClassifier",
    "Dataset",
    "EvidentialKNN",
    "InputError",
    "Mass",
    "cf1",
    "cf2",
    "cf3",
    "check_properties",
    "combine",
    "compare_novelty",
    "decision_ranges",
    "evaluate",
    "explain",
    "idm",
    "interval_dominance",
    "interval_dominance_with_trigger",
    "jousselme",
    "load_dataset",
    "mdrl",
    "mdrl_report",
    "mean_distance",
    "noise_sweep",
    "predict_set",
    "read_answers",
    "read_credal",
    "read_table",
    "refine_labels",
    "refined_mdrl",
    "review_labels",
    "run_experiments",
    "set_scorer",
    "set_scores",
    "with_coverage",
]
