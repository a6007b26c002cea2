"""Tables with one column for every subset of the frame. Bit k of a column's number is class k."""

import numpy as np

from ..errors import InputError

MOST_CLASSES = 20


def require_few_columns(what: str, n_classes: int, n_rows: int, most_cells: int) -> None:
    if n_classes > MOST_CLASSES:
        raise InputError(
            f"{what} needs a column for each of the 2^{n_classes} sets of {n_classes} classes. "
            f"The limit is {MOST_CLASSES} classes."
        )
    if n_rows * 2**n_classes > most_cells:
        raise InputError(
            f"{what} needs {2**n_classes:,} columns for each of {n_rows:,} masses, past the limit of "
            f"{most_cells:,} numbers. Take fewer at a time."
        )


def numbered_sets(columns: np.ndarray, n_classes: int) -> np.ndarray:
    """The members of the sets in these columns."""
    return (columns[:, None] >> np.arange(n_classes)) & 1 == 1


def columns_of(members: np.ndarray) -> np.ndarray:
    """The column of each set."""
    return members @ 2 ** np.arange(members.shape[1])


def over_supersets(table: np.ndarray, join: np.ufunc) -> np.ndarray:
    """Each set's entry joined with those of its supersets, along the last axis.

    ``np.add`` turns masses into commonalities, and ``np.subtract`` undoes that: the fast Möbius
    transform of Kennes (1992).
    """
    result = table.copy()
    n_classes = table.shape[-1].bit_length() - 1
    for k in range(n_classes):
        pairs = result.reshape(-1, 2, 2**k)  # each set without class k, and with it
        join(pairs[:, 0], pairs[:, 1], out=pairs[:, 0])
    return result
