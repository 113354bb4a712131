"""The commands behind the manual's figures are too slow for every run, but must not rot."""

import ast
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
SCRIPTS = [path for name in ("benchmarks", "evals") for path in (TESTS / name).rglob("*.py")]
# It installs its own packages, and imports nothing of Staffroom's.
SCRIPTS.remove(TESTS / "benchmarks" / "rivals.py")


@pytest.mark.parametrize("script", sorted(SCRIPTS), ids=lambda path: str(path.relative_to(TESTS)))
def test_what_a_script_imports_exists(script):
    """Many import inside functions, once Django is set up, so loading them would not show it."""
    missing = [
        f"{node.module}.{alias.name}"
        for node in ast.walk(ast.parse(script.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if not hasattr(__import__(node.module, fromlist=[alias.name]), alias.name)
    ]
    assert missing == []
