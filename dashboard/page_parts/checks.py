"""Python's copy of the checks. The browser owns them, so a loaded file or a clearing goes to it as an order."""

import time
from dataclasses import replace
from typing import Any

import streamlit as st

from core.data import WARNING, with_checks
from core.readers import File, counted, fit_checks, names, read_checks, scan
from dashboard.hosts.streamlit import component
from dashboard.settings.data_sources import Source, digest_of

from . import budget, widgets
from .session import session

_PLACE = "checked"
_UNSAVED = "This browser cannot keep your checks through a reload. Download them."


def held(digest: str) -> dict[str, str]:
    """What the browser last reported, after the orders that it has yet to carry out."""
    checks = dict(session().checks.get(digest, {}).get("checks", []))
    for order in session().check_orders:
        if order["digest"] == digest:
            checks = {} if order["added"] is None else dict(order["added"]) | checks
    return checks


def applied(source: Source) -> tuple[Source, list[str]]:
    """The source with this visitor's checks, and warnings."""
    if not (checks := held(source.digest)):
        return source, []
    kept = st.session_state.setdefault("checked", {})
    given, made_from, found, warnings = kept.get("last", (None, None, None, None))
    if given is not source or made_from != checks:
        fitting, notes = fit_checks(checks, source.data)
        study = source.study and source.study.with_checks(fitting)
        data = study.data if study else with_checks(source.data, fitting)
        stamp = digest_of(source.digest, sorted(fitting.items())) if fitting else ""
        found = replace(source, data=data, study=study, unchecked=source.data, checks=stamp)
        warnings = [note.removeprefix(WARNING) for note in notes if note.startswith(WARNING)]
        kept["last"] = source, checks, found, warnings
        budget.count_cached("checked", data.labels, kept.clear)
    return found, warnings + [_UNSAVED] * (not session().checks.get(source.digest, {}).get("isSaved", True))


def exchange(digest: str) -> None:
    """Hear the browser's checks for this dataset, and send it the orders."""

    def hear(report: dict[str, Any]) -> None:
        session().checks[report["digest"]] = report
        session().check_orders = [order for order in session().check_orders if order["serial"] > report["done"]]

    last = session().checks.get(digest, {"checks": [], "isSaved": True})
    envelope = {"digest": digest, "heard": last["checks"], "isSaved": last["isSaved"], "orders": session().check_orders}
    component.exchange_checks(envelope, hear)


def _order(digest: str, added: dict[str, str] | None) -> None:
    session().replies.pop(_PLACE, None)
    order = {"serial": time.time_ns() // 1000, "digest": digest, "added": added and list(added.items())}
    session().check_orders.append(order)


def _load(source: Source, file: File) -> list[str]:
    """Where the file differs from an earlier check, the earlier one stays."""
    (loaded, notes), earlier = read_checks(scan(file, of_answers=True), source.given), held(source.digest)
    if loaded:
        _order(source.digest, loaded)
    said = [f"“{file.name}” added {counted(len(loaded.keys() - earlier.keys()), 'check')}."]
    if differ := [item for item, name in loaded.items() if earlier.get(item, name) != name]:
        said.append(
            f"The file differs from your checks on {counted(len(differ), 'item')}: {names(differ)}. Yours stay."
        )
    return said + [note.removeprefix(WARNING) for note in notes]


def drop_zone(source: Source) -> None:
    label = "Checked classes: a table of item and class."
    widgets.drop_zone(label, _PLACE, lambda files: _load(source, files[0]), about=source.digest)
    if count := len(held(source.digest)):
        warning = f"Delete {counted(count, 'check')} for good"
        st.expander("Clear the checks").button(warning, "clear-checks", on_click=_order, args=[source.digest, None])
