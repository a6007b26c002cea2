"""The 15 datasets of Table 2 in Hoarau et al. (2024), and Digits. ``files/SOURCES.md`` credits them."""

import multiprocessing
import warnings
from http.client import HTTPException
from importlib.resources import files
from itertools import product
from multiprocessing.pool import ThreadPool

import numpy as np
import pandas as pd

from ..belief.checks import one_of
from ..belief.mass import Mass
from ..errors import InputError
from ..paper_values import DATASETS
from .dataset import Dataset

TITLES = {name: name.replace("_", " ").title() for name in DATASETS} | {"post_operative": "Post-Operative"}
ONLINE = "parkinson"
OFFLINE = tuple(name for name in TITLES if name != ONLINE)
ALL_TITLES = {**TITLES, "digits": "Digits"}
_DOWNLOAD_SECONDS = 30


class DownloadError(InputError, ConnectionError):
    """A dataset could not be fetched."""


def load_dataset(name: str) -> Dataset:
    """One of the 15 datasets of Hoarau et al. (2024), or handwritten digits, not scaled, with its classes as text.

    Parameters
    ----------
    name : str
        ecoli, glass, seeds, wine, heart, iris, liver, pima, balance, post_operative, sonar,
        ionosphere, banana, breast_cancer or digits, which work offline; or parkinson, which scikit-learn
        downloads from OpenML once and then keeps. The download is given up after 30 seconds.

    Returns
    -------
    Dataset
        With hard ``labels``, and the same classes in ``y``.

    Examples
    --------
    >>> load_dataset("iris")
    Dataset 'Iris': 150 rows, 4 features, 3 classes
    """
    one_of(name, ALL_TITLES, "dataset")
    if name == "balance":
        X, y = _balance()
    elif name == ONLINE:
        X, y = _parkinson()
    elif name in ("iris", "wine", "breast_cancer", "digits"):
        from sklearn import datasets

        bunch = getattr(datasets, f"load_{name}")()
        X = pd.DataFrame(bunch.data, columns=list(map(str, bunch.feature_names)))
        y = bunch.target_names[bunch.target]
    else:
        with (files(__package__) / "files" / f"{name}.csv").open("rb") as file:
            X = pd.read_csv(file)
        y = X.pop("class")
    classes = pd.Series(np.asarray(y).astype(str), name="class", dtype=object)
    return Dataset(X.astype(float), Mass.from_labels(classes), classes, ALL_TITLES[name])


def _balance() -> tuple[pd.DataFrame, np.ndarray]:
    columns = ["left weight", "left distance", "right weight", "right distance"]
    grid = np.array(list(product(range(1, 6), repeat=4)))
    tilt = np.sign(grid[:, 0] * grid[:, 1] - grid[:, 2] * grid[:, 3])
    return pd.DataFrame(grid, columns=columns), np.array(["R", "B", "L"])[tilt + 1]


def _parkinson() -> tuple[pd.DataFrame, pd.Series]:
    from sklearn.datasets import fetch_openml

    try:
        # fetch_openml takes no timeout. If this pool's thread hangs, it does not keep Python from exiting.
        with ThreadPool(1) as pool, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "A network error occurred")
            download = pool.apply_async(lambda: fetch_openml(data_id=1488, as_frame=True, n_retries=1))
            bunch = download.get(_DOWNLOAD_SECONDS)
    except (multiprocessing.TimeoutError, OSError, HTTPException, ValueError) as error:
        raise DownloadError(
            "Parkinson could not be downloaded from OpenML: this computer seems to be offline, or "
            "OpenML is slow or down. The other datasets work offline."
        ) from error
    return bunch.data, bunch.target
