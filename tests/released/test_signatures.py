import inspect
import json
from functools import reduce

import pytest

import core
import dashboard
from tests.released import FORMAT_1, FORMAT_2, RESULTS_2

SIGNATURES = [
    pytest.param(name, arguments, id=f"{folder.name}-{name}")
    for folder in (FORMAT_1, FORMAT_2)
    for name, arguments in json.loads((folder / "signatures.json").read_text(encoding="utf-8")).items()
]


def test_every_released_name_is_still_public():
    assert set(RESULTS_2["names"]) <= set(core.__all__)


@pytest.mark.parametrize(("name", "released"), SIGNATURES)
def test_a_released_call_keeps_its_arguments_and_defaults(name, released):
    package = dashboard if name == "view" else core
    present = inspect.signature(reduce(getattr, name.split("."), package)).parameters
    positional = [argument for argument, keyword_only, _ in released if not keyword_only]
    assert [p.name for p in present.values() if p.kind == p.POSITIONAL_OR_KEYWORD][: len(positional)] == positional
    for argument, _, default in released:
        if default is not None:
            value = present[argument].default
            assert getattr(value, "__name__", repr(value)) == default
    added = present.keys() - {argument for argument, _, _ in released}
    assert all(present[argument].default is not inspect.Parameter.empty for argument in added)
