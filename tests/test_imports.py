"""Which part of the project may import which."""

import ast
import re
from collections import Counter, defaultdict
from graphlib import TopologicalSorter
from importlib import import_module
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
DASHBOARD = [
    "dashboard.app_pages",
    "dashboard.page_parts",
    "dashboard.hosts",
    "dashboard.streamlit_internals",
    "dashboard.lesson_reader",
]
# Each part of core may import only those before it.
CORE = ["belief", "crowd", "data", "readers", "rich_labels", "atypicality", "classifiers", "evaluation"]
FORBIDDEN = {
    "core": ["dashboard", "streamlit", "plotly"],
    **{f"core/{part}": [f"core.{later}" for later in CORE[place + 1 :]] for place, part in enumerate(CORE)},
    "dashboard/settings": ["streamlit", "plotly", "dashboard.pictures", "dashboard.room", *DASHBOARD],
    "dashboard/pictures": ["streamlit", "dashboard.room", *DASHBOARD],
    "dashboard/lesson_reader": ["streamlit", "dashboard.room", *DASHBOARD[:4]],
    "dashboard/room": ["streamlit", *DASHBOARD[:4]],
    "dashboard/hosts": DASHBOARD[:2],
    "dashboard/hosts/file": ["streamlit", "dashboard.streamlit_internals", "dashboard.hosts.streamlit"],
    "dashboard/streamlit_internals": ["core", "dashboard.settings", "dashboard.pictures", *DASHBOARD[:3]],
    "dashboard/page_parts": DASHBOARD[:1],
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


def test_every_part_of_core_has_its_layer():
    assert {file.parent.name for file in ROOT.glob("core/*/__init__.py")} == set(CORE)


def test_the_dashboards_modules_import_in_no_circle():
    needs = defaultdict(set)
    for file, module, name in imports("dashboard"):
        needs[".".join(file.with_suffix("").parts)] |= {module, f"{module}.{name}"}
    assert "dashboard.room.routes" in TopologicalSorter(needs).static_order()  # a circle raises CycleError


def test_no_folder_of_the_dashboard_outgrows_a_glance():
    sizes = Counter(file.parent for kind in ("py", "js", "css") for file in ROOT.glob(f"dashboard/**/*.{kind}"))
    assert [folder for folder, size in sizes.items() if size > 20] == []


def test_a_page_imports_no_other_page():
    for file, module, _ in imports("dashboard/app_pages"):
        assert not is_within(module, "dashboard.app_pages") or is_within(module, ".".join(file.parts[:3])), file


def test_only_internals_reach_into_streamlit():
    deep = [entry for entry in imports("dashboard") if entry[1].startswith("streamlit.")]
    deep = [entry for entry in deep if entry[2] != "DeltaGenerator"]  # the public type of a container
    assert [entry for entry in deep if entry[0].parts[1] != "streamlit_internals"] == []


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
