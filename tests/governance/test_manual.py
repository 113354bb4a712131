import re
from pathlib import Path

TESTS = Path(__file__).parents[1]


def test_every_test_that_the_manual_names_exists():
    files = list(TESTS.rglob("test_*.py"))
    defined = {name for file in files for name in re.findall(r"def (test_\w+)", file.read_text())}
    named = re.findall(r"\btest_\w+", (TESTS.parent / "docs/governance.md").read_text())
    assert named
    assert set(named) - defined - {file.stem for file in files} == set()
