"""Python that repeats what the page did, in public names."""

from dataclasses import asdict

from core import Dataset
from core.evaluation import Plan
from dashboard.page_parts.checks import FILE, imports
from dashboard.settings.model import Model

_FOR_WRITTEN_OUT = "import pandas as pd\nfrom core import CautiousClassifier, Dataset, Mass, evaluate"


def evaluation_script(data: Dataset, model: Model, plan: Plan, call: str | None, line: str) -> str:
    """``call`` reads the data. Without one, the script holds the data. Users' text enters only through ``repr``."""
    arguments = "".join(f", {name}={value!r}" for name, value in asdict(plan).items())
    is_checked = not call and data.checked is not None
    lines = [
        imports(call, "CautiousClassifier", "evaluate") if call else _FOR_WRITTEN_OUT,
        *["from core.readers import add_checks"] * is_checked,
        "",
        f"MADE_WITH = {line!r}",
        f"data = {call or _written_out(data)}",
        *[f"data = add_checks(data, {FILE!r})"] * is_checked,
        f"model = {model.classifier_in_python()}",
        f"results = evaluate(data, model=model{arguments})",
        "print(results)\n",
    ]
    return "\n".join(lines)


def _written_out(data: Dataset) -> str:
    labels = f"Mass({data.labels.frame!r}, {data.labels.focal_sets!r}, {data.labels.values.tolist()!r})"
    truth = "None" if data.y is None else f"pd.Series({data.y.tolist()!r})"
    return f"Dataset(pd.DataFrame({data.X.to_numpy().tolist()!r}), {labels}, {truth})"
