"""What the model says of every row, as CSV and as the Python that gives the same."""

from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from core import UNKNOWN, Dataset
from core.data import ids_of, made_with
from core.evaluation import HeldOut
from core.readers import NEW
from dashboard.page_parts import additions, label_downloads, markup, scripts
from dashboard.page_parts.settings import PageSettings
from dashboard.settings.data_sources import Source
from dashboard.settings.model import Model


def table(data: Dataset, fitted: HeldOut, model: Model, new: Dataset | None = None) -> pd.DataFrame:
    """``explain`` for the new rows, or else for all of ``data``. The ids come first, and a set is written a|b.

    If ``fitted`` learnt from a sample, the other rows of ``data`` are judged as new rows are.
    """
    live = {name: model.parameters()[name] for name in ("flag_share", "operator", "rule")}
    sample, wanted = _by_id(fitted.data), _by_id(new or data)
    others = wanted.X if new else wanted.X.drop(sample.X.index)
    rows = replace(fitted, data=sample).explain(replace(wanted, X=others) if len(others) else None, **live)
    rows = (rows.iloc[len(sample.X) :] if new else rows.loc[wanted.X.index]).set_axis(wanted.X.index)
    order = (*fitted.classes, UNKNOWN)
    written = {found: "|".join(str(c) for c in order if c in found) for found in set(rows["decision"])}
    rows = rows.assign(decision=rows["decision"].map(written.get), neighbours=rows["neighbours"].map("|".join))
    return rows.reset_index(allow_duplicates=True)


def _by_id(data: Dataset) -> Dataset:
    return replace(data, X=data.X.set_axis(ids_of(data)))


def script(source: Source, fitted: HeldOut, model: Model, new_file: str | None) -> str:
    """Python that makes ``rows`` and ``new_rows``, as ``table`` does. Users' text enters only through ``repr``."""
    is_sample = len(fitted.data.X) < len(source.data.X)
    learnt = f"subsample(data, {len(fitted.data.X)})" if is_sample else "data"
    lines = [
        *["import pandas as pd\nfrom core.data import subsample"] * is_sample,
        "from core.evaluation import held_out",
        *["from core import read_table"] * bool(new_file and not source.call.startswith("read_table")),
        scripts.reading(source, "CautiousClassifier", "explain"),
        *["data.X.index += 1  # rows count from 1"] * (source.data.X.index.dtype.kind == "i"),
        f"fitted = held_out({learnt}, {model.classifier_in_python()}, {fitted.kind!r}, hidden={fitted.hidden!r})",
        "rows = fitted.explain()",
    ]
    if is_sample:
        lines.append("rows = pd.concat([rows, explain(fitted.model, data.X.drop(rows.index))]).loc[data.X.index]")
    if new_file:
        lines.append(f"new_rows = explain(fitted.model, read_table({new_file!r}, like=data).X)\nprint(new_rows)")
    return "\n".join([*lines, "print(rows)\n"])


def offer(settings: PageSettings, source: Source, model: Model, fitted: HeldOut) -> None:
    data, new = source.data, source.new
    facts: dict[str, Any] = {"data": data.name, "scaling": fitted.kind, **model.parameters()}
    facts |= {} if fitted.hidden is None else {"hidden": fitted.hidden}
    facts |= {} if data.checked is None else {"checks": len(data.checked)}
    facts |= {"sample": len(fitted.data.X)} if len(fitted.data.X) < len(data.X) else {}
    new_file = additions.of(source).files[NEW].file.name if new else None
    rows, code = partial(table, data, fitted, model), script(source, fitted, model, new_file)
    with settings.tucked_away("Download"):
        with st.container(horizontal=True):
            if new:
                line = made_with(facts | {"new rows": new_file})
                markup.download_csv("New rows (CSV)", "new-rows", partial(rows, new), line)
            markup.download_csv("The dataset's rows (CSV)", "rows", rows, made_with(facts))
            st.download_button("Script (Python)", lambda: code, "rows.py", "text/x-python", on_click="ignore")
        markup.remark("Each id with its decision, conformity C, reason, neighbours and intervals.")
        label_downloads.offer(source, fitted.kind)
