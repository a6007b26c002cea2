"""A dataset with its labels as mass columns, which ``read_table`` reads back."""

import pandas as pd

from ..errors import InputError
from .dataset import Dataset
from .export import MADE_WITH
from .readers import headers, limits


def require_readable(data: Dataset) -> None:
    columns = data.X.shape[1] + len({*data.labels.focal_sets, *((label,) for label in data.labels.frame)}) + 3
    if columns > limits.COLUMNS or 4 * columns * len(data.X) > limits.BYTES:
        raise InputError("With one column for each set of classes, this dataset would be too large to read back.")


def mass_table(data: Dataset) -> pd.DataFrame:
    require_readable(data)
    frame = data.labels.frame
    # Every class gets a column, so that the frame and its order survive.
    masses: dict[str, object] = {f"m({label})": 0.0 for label in frame}
    for classes, values in zip(data.labels.focal_sets, data.labels.values.T, strict=True):
        subject = "*" if len(classes) == len(frame) > 1 else "|".join(map(str, classes)) or "∅"
        masses[f"m({subject})"] = values
    masses["m(*)"] = masses.pop("m(*)", 0.0)
    features = data.X.rename(columns=lambda name: f"feature {name} value" if _misleads(name) else name)
    truth = {} if data.y is None else {"true class": data.y}
    return pd.concat([features, pd.DataFrame({**truth, **masses}, index=features.index)], axis=1)


def _misleads(name: str) -> bool:
    """Whether a feature's name would give it another role."""
    return name == MADE_WITH or headers.names_labels(name) or headers.names_id(name)
