"""What the model says of every row, as CSV and as the Python that gives the same."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from core import UNKNOWN, Dataset
from core.data import ids_of, made_with
from core.evaluation import HeldOut, held_out
from core.readers import NEW
from dashboard.page_parts import additions, budget, markup
from dashboard.page_parts.settings import PageSettings
from dashboard.settings.data_sources import DRAWING, UPLOAD, Source
from dashboard.settings.model import Model
from dashboard.streamlit_internals.snippets import copyable


def table(fitted: HeldOut, model: Model, new: Dataset | None = None) -> pd.DataFrame:
    """``explain`` for the new rows, or else for the dataset's own. The ids come first, and a set is written a|b."""
    data, live = fitted.data, {name: model.parameters()[name] for name in ("flag_share", "operator", "rule")}
    rows = replace(fitted, data=replace(data, X=data.X.set_axis(ids_of(data)))).explain(new, **live)
    rows = rows.iloc[len(data.X) :].set_axis(ids_of(new)) if new else rows
    order = (*fitted.classes, UNKNOWN)
    written = {found: "|".join(str(c) for c in order if c in found) for found in set(rows["decision"])}
    rows = rows.assign(decision=rows["decision"].map(written.get), neighbours=rows["neighbours"].map("|".join))
    return rows.reset_index(allow_duplicates=True)


def script(reading: str, fitted: HeldOut, model: Model, new_file: str | None = None) -> str:
    """Python that makes ``rows``, as ``table`` does. Users' text enters only through ``repr``."""
    is_short = new_file and fitted.hidden is None
    lines = [
        "from sklearn.pipeline import make_pipeline",
        f"from core import AutoScaler, CautiousClassifier{', explain, read_table' * bool(new_file)}",
        reading,
        f"model = {replace(model, scaling=fitted.kind).in_python()}",
        "model.fit(data.X, data.labels)" if is_short else fitted.in_python(),
        *([f"rows = explain(model, read_table({new_file!r}, like=data).X)"] if new_file else []),
        "print(rows)\n",
    ]
    return "\n".join(lines)


def _reading(source: Source) -> str:
    """Python that makes ``data``, indexed by the ids that the page shows."""
    data = source.data
    if source.key.startswith(UPLOAD):
        call = budget.own_store().contents["upload"].outcome.call
        unzips = "from zipfile import ZipFile\n" * ("ZipFile(" in call)
        lines = f"{unzips}from core import {call.partition('(')[0]}\n\ndata = {call}"
    elif source.key.startswith(DRAWING):
        labels = f"Mass({data.labels.frame!r}, {data.labels.focal_sets!r}, {data.labels.values.tolist()!r})"
        lines = "import pandas as pd\nfrom core import Dataset, Mass\n\n"
        lines += f"data = Dataset(pd.DataFrame({data.X.to_dict('list')!r}), {labels})"
    else:
        lines = f"from core import load_dataset\n\ndata = load_dataset({source.key!r})"
    return lines + "\ndata.X.index += 1  # rows count from 1" * (data.X.index.dtype.kind == "i")


def offer(settings: PageSettings, source: Source, model: Model, hidden: Hashable | None, fitted: HeldOut) -> None:
    def whole() -> HeldOut:
        is_whole = len(fitted.data.X) == len(source.data.X)
        return fitted if is_whole else held_out(source.data, model.classifier(), fitted.kind, hidden)

    reading = _reading(source)
    facts: dict[str, Any] = {"data": source.data.name, "scaling": fitted.kind, **model.parameters()}
    facts |= {} if hidden is None else {"hidden": hidden}
    with settings.tucked_away("Download"):
        if source.new:
            name = additions.of(source).files[NEW].file.name
            line = made_with(facts | {"new rows": name})
            markup.download_csv("New rows (CSV)", "new-rows", lambda: table(whole(), model, source.new), line)
            with st.expander("The same from Python"):
                copyable(script(reading, fitted, model, name))
        with st.container(horizontal=True):
            markup.download_csv("The dataset's rows (CSV)", "rows", lambda: table(whole(), model), made_with(facts))
            st.download_button(
                "Script (Python)",
                lambda: script(reading, whole(), model),
                "rows.py",
                "text/x-python",
                on_click="ignore",
            )
        markup.remark("Each id with its decision, conformity C, reason, neighbours and intervals.")
