"""Python that repeats what the page did, in public names."""

from dataclasses import asdict

from core import Dataset
from core.evaluation import Plan


def imports(call: str, *others: str) -> str:
    """The lines that a script needs before it reads the data by ``call``."""
    unzips = "from zipfile import ZipFile\n" if "ZipFile(" in call else ""
    return f"{unzips}from core import {', '.join([*others, call.partition('(')[0]])}"


def evaluation_script(data: Dataset, plan: Plan, call: str | None, line: str) -> str:
    """``call`` reads the data. Without one, the script holds the data. Users' text enters only through ``repr``."""
    arguments = "".join(f", {name}={value!r}" for name, value in asdict(plan).items())
    lines = [
        imports(call, "evaluate") if call else "import pandas as pd\nfrom core import Dataset, Mass, evaluate",
        "",
        f"MADE_WITH = {line!r}",
        f"data = {call or _written_out(data)}",
        f"results = evaluate(data{arguments})",
        "print(results)\n",
    ]
    return "\n".join(lines)


def _written_out(data: Dataset) -> str:
    labels = f"Mass({data.labels.frame!r}, {data.labels.focal_sets!r}, {data.labels.values.tolist()!r})"
    truth = "None" if data.y is None else f"pd.Series({data.y.tolist()!r})"
    return f"Dataset(pd.DataFrame({data.X.to_numpy().tolist()!r}), {labels}, {truth})"
