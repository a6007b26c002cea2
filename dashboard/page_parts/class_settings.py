"""The settings that name a class. An address gives an uploaded class by its place, so that a link holds no name."""

from collections.abc import Iterable

_LEADS = {"class": "", "novel": "hide:"}


def renamed(texts: dict[str, str], new_names: dict[str, str]) -> dict[str, str]:
    """A setting whose class has no new name is left out."""
    texts = dict(texts)
    for name, lead in _LEADS.items():
        if name in texts and texts[name].startswith(lead):
            old = texts.pop(name).removeprefix(lead)
            if old in new_names:
                texts[name] = lead + new_names[old]
    return texts


def places(classes: Iterable[object]) -> dict[str, str]:
    return {str(name): f"~{place}" for place, name in enumerate(classes, 1)}
