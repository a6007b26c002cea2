"""The conformity paper's two figures, as settings of the plane. The paper gives no coordinates: these are ours."""

from typing import Any, NamedTuple


class Figure(NamedTuple):
    help: str
    story: str
    settings: dict[str, Any]


_SAME_COUNTS = ((4.6, 1.7), (6.2, 0.5))
_ATYPICAL = ((0.2, 0.2), (2.0, 0.95), (7.8, 1.3))

FIGURES = {
    "1": Figure(
        "The paper's Fig. 1: the same counts, different typicality",
        "Fig. 1 of Quost et al. (2020), on points of our choosing. Pins 1 and 2 count the same classes, so the IDM "
        "cannot tell them apart. Yet pin 1 sits among its neighbours and pin 2 is far from them. Only C carries that "
        "difference: move the ring between them, or compare them under “Map and pins”.",
        {"k": 4, "pins": _SAME_COUNTS, "probe": _SAME_COUNTS[1]},
    ),
    "2": Figure(
        "The paper's Fig. 2: three atypical instances under a decision tree",
        "Fig. 2 of Quost et al. (2020), on our points. At pin 1 setosa should stay the favourite (Property 1). Pin 2 "
        "is in the setosa leaf but as near to versicolor, so the leaf deserves no trust. Pin 3 is torn between two "
        "classes: should atypicality drop classes (Property 2), or bring setosa back (Property 3)?",
        {"model": "tree", "pair": "cf2-trigger", "pins": _ATYPICAL, "probe": _ATYPICAL[1]},
    ),
}


def story(number: str, pins: tuple[Any, ...]) -> str:
    """A figure's caption, for as long as the pins that it speaks of are in place."""
    figure = FIGURES.get(number)
    return figure.story if figure and pins == figure.settings["pins"] else ""
