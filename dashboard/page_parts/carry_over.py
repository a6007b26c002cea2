"""Which of a page's settings still make sense when one upload takes the place of another."""

import hashlib
from typing import NamedTuple

from core import Dataset

_AXES = {"x": "0", "y": "1"}  # with the columns that they show by default, when there are only two
_PLACED = ("probe", "probe_c", "pins", "figure")
ABOUT_THE_DATA = ("data", "class", "novel", *_AXES, *_PLACED)


class Outline(NamedTuple):
    """The little that a session remembers of its dataset, even when the dataset has had to go."""

    key: str
    name: str
    classes: list[str]
    features: dict[str, bytes]  # a digest of each one's values


def outline(key: str, data: Dataset) -> Outline:
    features = {str(name): hashlib.sha256(values.to_numpy().tobytes()).digest() for name, values in data.X.items()}
    return Outline(key, data.name, [str(label) for label in data.labels.frame], features)


def drop_lost_classes(texts: dict[str, str], classes: list[str]) -> None:
    """Remove the settings that name a class outside ``classes``."""
    if texts.get("class") not in classes:
        texts.pop("class", None)
    if texts.get("novel", "").startswith("hide:") and texts["novel"].removeprefix("hide:") not in classes:
        del texts["novel"]


def carried_over(texts: dict[str, str], old: Outline, new: Outline) -> dict[str, str]:
    """An axis follows its feature. A class stays if it still exists, and a point if the plane is the same."""
    kept = {**texts, "data": new.key}
    drop_lost_classes(kept, new.classes)
    old_names = {str(place): name for place, name in enumerate(old.features)}
    new_places = {name: str(place) for place, name in enumerate(new.features)}
    for axis in _AXES:
        if name := old_names.get(kept.get(axis, "")):
            del kept[axis]
            if name in new_places:
                kept[axis] = new_places[name]
    if any(_shown(texts, axis, old) != _shown(kept, axis, new) for axis in _AXES):
        return {name: text for name, text in kept.items() if name not in _PLACED}
    return kept


def _shown(texts: dict[str, str], axis: str, data: Outline) -> list[bytes]:
    """The features that an axis depends on: one, or all of them for a principal component."""
    digests = list(data.features.values())
    by_place = {str(place): [digest] for place, digest in enumerate(digests)}
    return by_place.get(texts.get(axis, _AXES[axis] if len(digests) == 2 else ""), digests)
