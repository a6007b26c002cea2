"""The examples of docs/extending.md, built into a copy of the project."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
EXAMPLE = re.compile(
    r"Write this in `(core/\S+)`.*?```python\n(.*?)```.*?Add this to `(\w+)`:\s+```text\n(.*?)```", re.DOTALL
)


def build_in(project, path, source, registry, entry):
    module = listing = project / path
    if not module.exists():
        module.write_text(source, encoding="utf-8")
        listing, source = module.with_name("__init__.py"), f"from . import {module.stem}\n"
    text = listing.read_text(encoding="utf-8")
    [block] = re.findall(rf"^{registry}: .*?(?=^}})", text, re.DOTALL | re.MULTILINE)
    listing.write_text(text.replace(block, source + block + entry), encoding="utf-8")


@pytest.mark.slow
def test_the_examples_reach_the_library_and_the_pages(tmp_path):
    for package in ("core", "dashboard"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__"))
    checks = tmp_path / "tests" / "dashboard"
    checks.mkdir(parents=True)
    shutil.copy(ROOT / "tests" / "dashboard" / "conftest.py", checks)
    shutil.copy(ROOT / "tests" / "extended_checks.py", checks / "test_extended.py")
    examples = EXAMPLE.findall((ROOT / "docs" / "extending.md").read_text(encoding="utf-8"))
    assert [registry for _, _, registry, _ in examples] == ["OPERATORS", "SCORES", "EVIDENCE", "COMBINATION_RULES"]
    for example in examples:
        build_in(tmp_path, *example)
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--tb=short", "tests"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )
    assert run.returncode == 0, run.stdout + run.stderr
