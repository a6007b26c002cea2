"""Pictures that move in the browser. Python computes every frame; the scripts here look them up.

Each picture is an ES module of this folder. ``mount.js`` describes what a module exports.
"""

import base64
import hashlib
import json
import secrets
import zlib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import plotly
import streamlit as st

from dashboard.internals.folders import serve
from dashboard.internals.styles import page_stylesheet
from dashboard.pictures.shared.styles import stylesheet
from dashboard.ui.settings import Settings, clock

_HERE = Path(__file__).parent
_BRIDGE = (_HERE / "bridge.js").read_text(encoding="utf-8")


class Bulk(NamedTuple):
    """A picture's heavy data. Streamlit does not send unchanged bytes again, so they travel apart."""

    digest: str
    payload: bytes


def pack(content: dict[str, Any]) -> Bulk:
    """Compress ``content``. Its NumPy arrays arrive as flat typed arrays."""

    def typed(array: np.ndarray) -> dict[str, str]:
        kind, dtype = ("Float32", "<f4") if array.dtype.kind == "f" else ("Int32", "<i4")
        return {"typed": kind, "base64": base64.b64encode(array.astype(dtype).tobytes()).decode()}

    body = zlib.compress(json.dumps(content, default=typed, allow_nan=False).encode(), 1)
    digest = hashlib.sha256(body).hexdigest()[:16]
    return Bulk(digest, digest.encode() + body)


def listed(values: Any) -> Any:
    """Numbers in full precision, with null for NaN."""
    numbers = np.asarray(values, dtype=float)
    return np.where(np.isnan(numbers), np.array(None), numbers).tolist()


def show(
    view: str,
    data: dict[str, Any],
    settings: Settings | None = None,
    bulk: Bulk | None = None,
    key: str | None = None,
) -> None:
    """Draw ``data`` with the module ``view``. The settings that it reports back go to ``settings``."""
    key = f"live-{key or view}"
    component = st.components.v2.component("belief_lab", js=_BRIDGE, isolate_styles=False)

    answered = st.session_state.setdefault("answered", {})

    def apply() -> None:
        report = st.session_state[key].get("report")
        if settings and report:
            answered[key] = report["serial"]
            settings.report(report["changes"], report["drawnAt"])

    envelope = {
        "view": view,
        "module": next((_HERE.parents[1] / "pictures").glob(f"*/{view}.js")).parent.name + f"/{view}.js",
        "base": serve("pictures", _HERE.parents[1] / "pictures"),
        "digest": bulk and bulk.digest,
        "answered": answered.get(key, 0),
        "clock": clock() if settings else 0,
        "session": st.session_state.setdefault("token", secrets.token_hex(8)) if settings else None,
        "madeWith": settings.made_with() if settings else data.get("madeWith"),
        "content": data,
    }
    component(key=key, data=envelope, on_report_change=apply)
    if bulk:
        component(key=f"bulk-{key}", data=bulk.payload)


def plot(chart: dict[str, Any], made_with: str) -> None:
    """Draw a chart from ``figures`` with the plotly.js that ships in the ``plotly`` package."""
    library = serve("plotly", Path(plotly.__file__).parent / "package_data") + "plotly.min.js"
    show("chart", {**chart, "library": library, "madeWith": made_with}, key=chart["name"])


def plot_pair(*charts: dict[str, Any], made_with: str) -> None:
    for column, chart in zip(st.columns(2, gap="medium"), charts, strict=True):
        with column:
            plot(chart, made_with)


def add_styles(presenter: bool) -> None:
    st.html(f"<style>{stylesheet()}{page_stylesheet(presenter)}</style>")
