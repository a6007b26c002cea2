"""Which part of the project may import which."""

import ast
import re
from importlib import import_module
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
DASHBOARD = ["dashboard.views", "dashboard.ui", "dashboard.hosts", "dashboard.internals", "dashboard.lessons"]
FORBIDDEN = {
    "core": ["dashboard", "streamlit", "plotly"],
    "core/belief": ["core.atypicality", "core.rich_labels", "core.data"],
    "dashboard/pictures": ["streamlit", *DASHBOARD],
    "dashboard/lessons": ["streamlit", *DASHBOARD[:4]],
    "dashboard/room": ["streamlit", *DASHBOARD[:4]],
    "dashboard/hosts": DASHBOARD[:2],
    "dashboard/hosts/file": ["streamlit", "dashboard.internals", "dashboard.hosts.streamlit"],
    "dashboard/internals": ["core", "dashboard.pictures", *DASHBOARD[:3]],
    "dashboard/ui": DASHBOARD[:1],
}


def imports(folder):
    """Each import in a folder, as (file, module, name). The name is empty for a plain ``import``."""
    for file in sorted((ROOT / folder).rglob("*.py")):
        relative = file.relative_to(ROOT)
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((relative, alias.name, "") for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), ".".join(relative.parent.parts))
                yield from ((relative, module, alias.name) for alias in node.names)


def is_within(module, package):
    return f"{module}.".startswith(f"{package}.")


@pytest.mark.parametrize(("folder", "forbidden"), FORBIDDEN.items())
def test_imports_run_one_way(folder, forbidden):
    found = list(imports(folder))
    assert found
    assert [entry for entry in found if any(is_within(f"{entry[1]}.{entry[2]}", other) for other in forbidden)] == []


def test_a_page_imports_no_other_page():
    for file, module, _ in imports("dashboard/views"):
        assert not is_within(module, "dashboard.views") or is_within(module, ".".join(file.parts[:3])), file


def test_only_internals_reach_into_streamlit():
    deep = [entry for entry in imports("dashboard") if entry[1].startswith("streamlit.")]
    deep = [entry for entry in deep if entry[2] != "DeltaGenerator"]  # the public type of a container
    assert [entry for entry in deep if entry[0].parts[1] != "internals"] == []


def test_the_dashboard_uses_only_what_core_and_its_subpackages_list():
    used = [entry for entry in imports("dashboard") if is_within(entry[1], "core")]
    for file, module, name in used:
        listed = getattr(import_module(module), "__all__", [])
        assert module.count(".") <= 1, (file, module)
        assert name in listed or name == "__version__", (file, module, name)


def test_a_pictures_scripts_import_only_from_pictures():
    pictures = ROOT / "dashboard" / "pictures"
    for script in pictures.rglob("*.js"):
        for path in re.findall(r'from "([^"]+)"', script.read_text(encoding="utf-8")):
            assert (script.parent / path).resolve().is_relative_to(pictures), (script, path)
