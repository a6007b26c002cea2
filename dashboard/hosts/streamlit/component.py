"""Puts a picture on a Streamlit page. ``bridge.js`` is its other half."""

import secrets
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Protocol

import plotly
import streamlit as st

from dashboard.pictures.charts import Chart
from dashboard.pictures.shared import styles
from dashboard.pictures.shared.payload import Picture
from dashboard.streamlit_internals.browser import component, serve

_bridge = component(Path(__file__).with_name("bridge.js"))
_checks = component(Path(__file__).with_name("checks.js"))


class Owner(Protocol):
    """Whoever holds the settings that a picture shows."""

    name: str

    def origin(self) -> dict[str, Any]: ...

    def clock(self) -> int: ...

    def report(self, values: Mapping[str, Any], drawn_at: int) -> None: ...


def show(picture: Picture, owner: Owner, key: str = "") -> None:
    """Draw a picture whose edits go to ``owner``. A page's second picture needs a ``key``."""
    key = f"live-{key or owner.name}"
    answered = st.session_state.setdefault("answered", {})

    def apply() -> None:
        if report := st.session_state[key].get("report"):
            answered[key] = report["serial"]
            owner.report(report["changes"], report["drawnAt"])

    envelope = {
        **_envelope(picture),
        "answered": answered.get(key, 0),
        "clock": owner.clock(),
        "session": st.session_state.setdefault("token", secrets.token_hex(8)),
        "madeWith": owner.origin(),
    }
    _bridge(key=key, data=envelope, on_report_change=apply)
    if picture.bulk:  # Streamlit resends all of a component's data when any of it changes, so this travels apart
        _bridge(key=f"bulk-{key}", data=picture.bulk.digest.encode() + picture.bulk.compressed)


def plot(chart: Chart, made_with: str) -> None:
    """Draw a chart with the plotly.js that ships in the ``plotly`` package."""
    library = serve("plotly", Path(plotly.__file__).parent / "package_data") + "plotly.min.js"
    picture = Picture("charts/chart.js", {**chart, "library": library})
    envelope = {**_envelope(picture), "clock": 0, "madeWith": {"program": made_with, "settings": {}}}
    _bridge(key=f"live-{chart['name']}", data=envelope)


def exchange_checks(envelope: dict[str, Any], hear: Callable[[dict[str, Any]], None]) -> None:
    """``checks.js`` is the other half. It looks again after every run, so a lost report is repeated."""

    def on_report() -> None:
        if report := st.session_state["unseen-checks"].get("report"):
            hear(report)

    data = {**envelope, "base": serve("pictures", styles.FOLDER), "run": secrets.token_hex(4)}
    _checks(key="unseen-checks", data=data, on_report_change=on_report)


def _envelope(picture: Picture) -> dict[str, Any]:
    return {
        "base": serve("pictures", styles.FOLDER),
        "module": picture.module,
        "view": Path(picture.module).stem,
        "digest": picture.bulk and picture.bulk.digest,
        "content": picture.content,
    }
