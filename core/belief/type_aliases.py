"""The kinds of argument that public functions share."""

from collections.abc import Hashable, Iterable, Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Booleans = NDArray[np.bool_]

Classes = Hashable | Iterable[Hashable]
"""A set of classes, or one class that stands for the set that holds it."""

HardLabels = ArrayLike | Sequence[Hashable]
"""One class a row."""

NamedNumbers = pd.Series | pd.DataFrame | Mapping[Hashable, ArrayLike] | Sequence[Mapping[Hashable, float]]
"""Numbers that are matched with classes, or with sets of classes, by name."""

Seed = int | np.random.Generator | None
