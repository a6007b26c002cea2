"""Python that reads a page's dataset, in public names. Users' text enters only through ``repr``."""

from core import Dataset
from dashboard.settings.data_sources import Source

CHECKS_FILE = "checks.csv"


def call(source: Source) -> str:
    """An expression that gives the dataset with its downloaded checks. A drawing is written out in full."""
    plain = source.call or _written_out(source.given)
    if not source.checks:
        return plain
    if plain.startswith(("read_table", "read_answers")):
        return f"{plain[:-1]}, checked={CHECKS_FILE!r})"
    return f"add_checks({plain}, {CHECKS_FILE!r})"


def reading(source: Source, *names: str) -> str:
    """The lines that make ``data``. They also import these names from ``core``."""
    expression, reader = call(source), source.call.partition("(")[0] or "Dataset, Mass"
    imports = {
        "from zipfile import ZipFile": "ZipFile(" in source.call,
        "import pandas as pd": not source.call,
        f"from core import {', '.join([*names, reader])}": True,
        "from core.readers import add_checks": expression.startswith("add_checks"),
    }
    return "\n".join([*(line for line, is_needed in imports.items() if is_needed), "", f"data = {expression}"])


def _written_out(data: Dataset) -> str:
    labels = f"Mass({data.labels.frame!r}, {data.labels.focal_sets!r}, {data.labels.values.tolist()!r})"
    truth = None if data.y is None else f"pd.Series({data.y.tolist()!r})"
    return f"Dataset(pd.DataFrame({data.X.to_dict('list')!r}), {labels}, {truth})"
