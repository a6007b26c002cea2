"""Where the rows lie on the map. The model sees all features, whatever the map shows."""

from dataclasses import dataclass
from threading import Lock, Thread
from time import monotonic
from typing import Any

import numpy as np
import pandas as pd

from core import AutoScaler
from core.data import loses_much, principal_plane, tsne_plane
from core.interruption import interruptible
from dashboard.settings.data_sources import Source

from .sample import sample_of

_STEPS = 2000  # along each side of the map
_PATIENCE = 10  # seconds that t-SNE goes on after the last visitor has asked for it
_starting = Lock()


class _Left(BaseException):
    """Nobody waits for the map any more."""


def placed(view: pd.DataFrame, caption: str) -> dict[str, Any]:
    """``Places`` of ``types.js``."""
    points = view.to_numpy(dtype=float) / 2  # so that no difference overflows
    extent = np.ptp(points, axis=0)
    shares = np.divide(points - points.min(axis=0), extent, out=np.full_like(points, 0.5), where=extent > 0)
    x, y = np.rint(shares * _STEPS).astype(int).T.tolist()
    return {"x": x, "y": y, "steps": _STEPS, "caption": caption}


@dataclass
class Maps:
    """All visitors share it. t-SNE runs beside the page, since each click ends the page's own run."""

    quick: dict[str, Any]
    waiting: np.ndarray | None = None  # the points, as long as t-SNE has yet to place them
    slow: dict[str, Any] | None = None
    progress: float = 0.0
    is_running: bool = False
    asked: float = 0.0

    def work_out_slow(self) -> None:
        if (points := self.waiting) is not None:
            view = tsne_plane(points, lambda share: setattr(self, "progress", share))
            self.slow, self.waiting = placed(view, "The map (t-SNE) only places the rows"), None

    def ask_for_slow(self) -> None:
        """Start t-SNE, or keep it going."""
        with _starting:
            self.asked = monotonic()
            if not self.is_running:
                self.is_running, self.progress = True, 0.0
                Thread(target=self._run, daemon=True).start()

    def _stop_if_left(self) -> None:
        if monotonic() - self.asked > _PATIENCE:
            raise _Left

    def _run(self) -> None:
        try:
            with interruptible(self._stop_if_left):
                self.work_out_slow()
        except _Left:
            self.is_running = False
        except Exception:
            self.waiting = None  # the quick map stays, and the log has the cause
            raise


def lay_out(source: Source, scaling: str, new_key: str) -> Maps:
    """``new_key`` stands for the source's new rows, in a cache."""
    sample = sample_of(source)
    points = np.asarray(AutoScaler(scaling).fit(sample.data.X).transform(sample.X))
    view = principal_plane(points)
    return Maps(placed(view, "The map (PCA) only places the rows"), points if loses_much(points, view) else None)
