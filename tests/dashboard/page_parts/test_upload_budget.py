import gc
import weakref

import pytest
from streamlit.testing.v1 import AppTest

from core.readers.files import File
from dashboard.page_parts import budget


def table(seed, rows=300):
    lines = "".join(f"{(k + seed) ** 2 % 97},{k % 13},{k % 4},{k % 3}\n" for k in range(rows))
    return File(f"t{seed}.csv", f"x,z,votes(a),votes(b)\n{lines}".encode())


def store(page):
    return page.app.session_state["store"]


def is_shown(page):
    return "Loaded" in page.run().messages("success")


@pytest.fixture(autouse=True)
def empty_server(monkeypatch):
    monkeypatch.setattr(budget, "_stores", weakref.WeakSet())


@pytest.fixture
def two_visitors(visit, monkeypatch):
    """They fill the server."""
    pages = [visit("data").drop(table(seed)) for seed in (1, 2)]
    monkeypatch.setattr(budget, "BYTES", int(2.5 * sum(store(pages[0]).sizes.values())))
    return pages


def test_the_least_recently_used_upload_goes_and_its_visitor_is_told(visit, two_visitors):
    first, second = two_visitors
    second.set("number_input", "option-s", 1.0)
    key, read = second.url["data"], second.url["read"]
    second.go("plane", data=key, k="3", probe="5,5")
    dataset = weakref.ref(store(second).contents["source"].data)
    first.run()
    third = visit("data").drop(table(3))
    assert budget.in_use() <= budget.BYTES
    assert is_shown(first) and is_shown(third)
    for show in (second.run, second.run, lambda: second.go("data")):
        assert "“t2.csv” had to make room" in show().messages("warning")
    gc.collect()
    assert dataset() is None
    assert not second.drop(table(2)).app.warning
    assert second.go("plane").url == {"data": key, "read": read, "k": "3", "probe": "5,5"}


def test_a_departed_visitors_upload_goes_first(visit, two_visitors, monkeypatch):
    first, second = two_visitors
    store(second).session_id = "gone"
    monkeypatch.setattr("dashboard.streamlit_internals.sessions.is_connected", lambda session_id: session_id != "gone")
    visit("data").drop(table(3))
    assert is_shown(first) and not is_shown(second)


@pytest.mark.parametrize("share", [0.5, 2], ids=["the file", "its dataset"])
def test_an_upload_larger_than_the_budget_is_refused_and_costs_nobody_theirs(visit, monkeypatch, share):
    small, large = visit("data").drop(table(1, rows=10)), table(2, rows=2000)
    monkeypatch.setattr(budget, "BYTES", int(share * len(large.content)))
    assert "BELIEF_LAB_UPLOAD_MB" in visit("data").drop(large).messages("error")
    assert is_shown(small)


def test_an_evaluation_goes_before_any_upload(visit, monkeypatch):
    page = visit("data", folds="2").drop(table(1, rows=30))
    assert "Cross-validated scores" in page.click("Evaluate").html
    monkeypatch.setattr(budget, "BYTES", int(2.2 * sum(store(page).sizes.values())))
    visit("data").drop(table(2, rows=30))
    assert is_shown(page) and "Cross-validated scores" not in page.html


def test_cached_results_are_dropped_when_the_server_is_full(monkeypatch):
    runs = []

    def zeros(source, size):
        runs.append(size)
        return bytes(size)

    def script(zeros):
        from dashboard.page_parts import sources
        from dashboard.settings.data_sources import Source

        for size in (5000, 5000, 6000, 5000):
            sources.compute(zeros, "Working", Source("upload-0", None), size)

    monkeypatch.setattr(budget, "BYTES", 8000)
    assert not AppTest.from_function(script, args=[zeros], default_timeout=60).run().exception
    assert runs == [5000, 6000, 5000]
