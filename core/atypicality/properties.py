"""A search for counterexamples to Properties 1 to 3 of Quost et al. (2020)."""

import inspect
from collections.abc import Callable, Iterable
from itertools import product

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..belief.checks import as_count
from ..belief.decisions import at_least, interval_dominance
from ..belief.idm import idm
from ..belief.mass import Mass, require_mass
from ..errors import InputError
from ..interruption import checkpoint

OperatorFunction = Callable[[Mass, float], Mass]
RuleFunction = Callable[[Mass], ArrayLike] | Callable[[Mass, float], ArrayLike]

_ROUND_VALUES = np.arange(21) / 20
_MOST_CASES = 20_000


def check_properties(
    operator: OperatorFunction,
    rule: RuleFunction = interval_dominance,
    *,
    n_classes: int = 3,
    max_samples: int = 8,
    s_values: Iterable[float] = (1, 2, 3),
) -> pd.DataFrame:
    """Test an operator and a rule against the three properties (Eq. 6, 7 and 8).

    It tries the IDM of all counts up to ``max_samples``, with each s. C takes every value at
    which two bounds cross or meet 1 − C, a value between each two of those, and steps of 0.05.
    That misses no change of decision if the operator is linear in C and the rule compares those
    bounds. A property that holds has survived a search; that is not a proof.

    Parameters
    ----------
    operator : function
        ``operator(m, c)`` takes a ``Mass`` batch and one number, as ``cf1`` does.
    rule : function
        ``rule(revised)`` or ``rule(revised, c)`` gives booleans over the known classes, and then
        over ``UNKNOWN`` if it can choose it.
    n_classes : int
        How many known classes to count, at least 2.
    max_samples : int
        The largest total of the counts.
    s_values : iterable of float
        The IDM's numbers of imagined samples, each positive.

    Returns
    -------
    DataFrame
        Rows ``preservation``, ``strengthening`` and ``weakening`` read decisions on the known
        classes; the last two come again ``_with_unknown``. Column ``holds`` is the result and
        ``searched`` says what was tried. A failure has its smallest counterexample in ``counts``,
        ``s``, ``c`` and ``c_prime``. For preservation ``c_prime`` is 1, the unrevised mass.

    Examples
    --------
    >>> from core import cf2, check_properties
    >>> found = check_properties(cf2, max_samples=3)
    >>> found.holds[["preservation", "weakening"]].tolist()
    [True, False]
    """
    n_classes, max_samples = as_count(n_classes, "n_classes", 2), as_count(max_samples, "max_samples")
    priors = sorted(s_values)
    if not priors or priors[0] <= 0:
        raise InputError("s_values must hold at least one s, and each must be positive.")
    if (max_samples + 1) ** n_classes > _MOST_CASES * n_classes:
        raise InputError("That is too many counts to search: lower n_classes or max_samples.")
    counts = np.array([n for n in product(range(max_samples + 1), repeat=n_classes) if sum(n) <= max_samples])
    counts = counts[np.argsort(counts.sum(axis=1), kind="stable")]

    failures: dict[str, list[tuple]] = {}
    tried = 0
    for s in priors:
        m = idm(counts, s)
        values = _candidates(operator, m)
        tried += len(values) * len(counts)
        revised, decisions = [], []
        for c in values.tolist():
            checkpoint()
            revised.append(operator(m, c))
            decisions.append(_decide(rule, revised[-1], c, n_classes))
        kept = np.stack(decisions, axis=1)
        found = {"preservation": _first_reversal(m, revised, values)}
        for suffix, sets in [("", kept[..., :n_classes]), ("_with_unknown", kept)]:
            found["strengthening" + suffix] = _first_loss(sets, values)
            found["weakening" + suffix] = _first_loss(~sets, values)
        for name, case in found.items():
            failures.setdefault(name, [])
            if case:
                failures[name].append((counts[case[0]].sum(), s, tuple(counts[case[0]].tolist()), *case[1:]))

    searched = (
        f"all {len(counts)} ways to count up to {max_samples} samples in {n_classes} classes, with s in "
        f"{{{', '.join(f'{s:g}' for s in priors)}}}, at and between the turning points in C: {tried:,} cases"
    )
    rows = {
        name: [not cases, *(min(cases)[1:] if cases else (np.nan, None, np.nan, np.nan)), searched]
        for name, cases in failures.items()
    }
    return pd.DataFrame.from_dict(rows, "index", columns=["holds", "s", "counts", "c", "c_prime", "searched"])


def _candidates(operator: OperatorFunction, m: Mass) -> np.ndarray:
    start, end = (
        np.column_stack([*require_mass(operator(m, c)).intervals(), np.full(len(m), 1 - c)]) for c in (0.0, 1.0)
    )
    before, after = start[:, :, None] - start[:, None], end[:, :, None] - end[:, None]
    crossing = before * after < 0
    values = np.concatenate([_ROUND_VALUES, before[crossing] / (before - after)[crossing]])
    values = values[np.unique(values.round(12), return_index=True)[1]]
    return np.sort(np.concatenate([values, (values[1:] + values[:-1]) / 2]))


def _decide(rule: Callable[..., ArrayLike], revised: Mass, c: float, n_classes: int) -> np.ndarray:
    required = [p for p in inspect.signature(rule).parameters.values() if p.default is p.empty]
    kept = np.asarray(rule(revised, c) if len(required) > 1 else rule(revised))
    if kept.dtype != bool or kept.shape not in [(len(revised), n_classes), (len(revised), n_classes + 1)]:
        raise InputError("The rule must give booleans, with one row a mass and one column a class.")
    return kept


def _plainness(values: np.ndarray) -> np.ndarray:
    """Lower for values of C that make a clearer example: round ones, away from the ends."""
    return 4.0 * ~np.isin(values, _ROUND_VALUES) + np.isin(values, [0, 1])


def _first_reversal(m: Mass, revised: list[Mass], values: np.ndarray) -> tuple[int, float, float] | None:
    """The first mass in which some pl(i) ≤ bel(j) is lost to the revision, and a C that shows it."""
    n = len(m.frame)

    def ordered(mass: Mass) -> np.ndarray:
        checkpoint()
        bel, pl = mass.intervals()
        return at_least(bel[:, None, :n], pl[:, :n, None]) & ~np.eye(n, dtype=bool)

    before = ordered(m)
    lost = np.column_stack([(before & ~ordered(mass)).any(axis=(1, 2)) for mass in revised])
    if not lost.any():
        return None
    row = int(lost.any(axis=1).argmax())
    cost = np.where(lost[row], _plainness(values) + np.abs(values - 0.5), np.inf)
    return row, values[cost.argmin()], 1.0


def _first_loss(sets: np.ndarray, values: np.ndarray) -> tuple[int, float, float] | None:
    """The first mass whose set loses a member as C grows, and two values of C that show it."""
    failing = (sets[:, :-1] & ~sets[:, 1:]).any(axis=(1, 2))
    if not failing.any():
        return None
    row = int(failing.argmax())
    low, high = np.nonzero(np.triu((sets[row][:, None] & ~sets[row][None]).any(axis=2)))
    cost = _plainness(values[low]) + _plainness(values[high]) + values[high] - values[low]
    return row, values[low[cost.argmin()]], values[high[cost.argmin()]]
