import os
from uuid import uuid4

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")

# Idle threads of OpenMP and OpenBLAS would spin on the cores that other workers need.
os.environ.setdefault("OMP_WAIT_POLICY", "passive")
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")

MOST_WORKERS = 4  # each may start a server and a browser


@pytest.fixture(autouse=True)
def rooms_file(tmp_path_factory, monkeypatch):
    """No test touches the user's own rooms. A server gets a file of its own from the rig."""
    path = tmp_path_factory.getbasetemp() / "rooms" / f"{uuid4().hex}.sqlite"
    monkeypatch.setenv("BELIEF_LAB_ROOMS", str(path))
    return path


def pytest_xdist_auto_num_workers(config):
    """A run of chosen files or tests is over sooner without workers."""
    is_chosen = config.option.keyword or any(".py" in path for path in config.option.file_or_dir)
    return 0 if is_chosen else min(os.cpu_count() or 1, MOST_WORKERS)
