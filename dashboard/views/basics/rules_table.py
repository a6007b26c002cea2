"""The combined mass under every rule."""

import numpy as np

from dashboard.pictures.basics.picture import NAMES, RULES
from dashboard.pictures.basics.witnesses import Testimony, by_set, hear
from dashboard.pictures.shared.numbers import number
from dashboard.ui import markup


def show_rules(witnesses: tuple[Testimony, Testimony]) -> None:
    rows = []
    for key, rule in RULES.items():
        heard = hear([witnesses], key)
        masses = by_set(heard.combined)[0] if heard.defined[0] else np.full(len(NAMES), np.nan)
        cells = [markup.aside("", "0") if mass == 0 else number(mass, 4) for mass in masses]
        rows.append([rule.name if heard.defined[0] else markup.aside(rule.name, "undefined: 0/0"), *cells])
    markup.table("The combined mass under each rule", ["Rule", *NAMES], rows)
