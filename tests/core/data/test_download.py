from threading import Event

import pytest

from core import InputError, load_dataset


def test_a_download_that_hangs_is_given_up(monkeypatch):
    over = Event()
    monkeypatch.setattr("sklearn.datasets.fetch_openml", lambda **options: over.wait())
    monkeypatch.setattr("core.data.builtin._DOWNLOAD_SECONDS", 0.05)
    with pytest.raises(InputError, match="OpenML is slow or down"):
        load_dataset("parkinson")
    over.set()
