"""How often the 95% interval of ``mdrl_report`` holds the population's mean distance, with hard labels."""

import numpy as np
from scipy.special import erf

from core import mdrl_report
from core.rich_labels import LEAST_INTERVAL_ROWS

SAMPLES = 2000
# How to draw one feature, and the exact mean distance between two draws.
POPULATIONS = {
    "normal": (np.random.Generator.normal, 2 / np.sqrt(np.pi)),
    "exponential": (np.random.Generator.exponential, 1.0),
    "lognormal": (np.random.Generator.lognormal, 2 * np.exp(0.5) * erf(0.5)),
}


def main():
    rng = np.random.default_rng(0)
    for name, (draw, truth) in POPULATIONS.items():
        for rows in (LEAST_INTERVAL_ROWS, 100, 300):
            reports = [mdrl_report(draw(rng, size=(rows, 1)), [0] * rows) for _ in range(SAMPLES)]
            low, high = np.array([(report.low[0], report.high[0]) for report in reports]).T
            held, too_low = np.mean((low <= truth) & (truth <= high)), np.mean(high < truth)
            print(f"{name}, {rows} rows: holds it in {held:.1%}, lies below it in {too_low:.1%}", flush=True)


if __name__ == "__main__":
    main()
