"""Node, for the tests that compare the browser's arithmetic with core."""

import os
import shutil

import pytest


def node_program():
    """Without Node the calling test skips, except in CI."""
    if not shutil.which("node") and not os.environ.get("CI"):
        pytest.skip("Node is missing.")
    return "node"
