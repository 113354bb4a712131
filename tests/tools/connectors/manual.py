import re
from pathlib import Path

MANUAL = (Path(__file__).parents[3] / "docs/connectors.md").read_text()
EXAMPLES = dict(re.findall(r"^\w+ `(\w+)`\n\n```yaml\n(.*?)```", MANUAL, re.DOTALL | re.MULTILINE))
assert len(EXAMPLES) == MANUAL.count("```yaml")


def example(name):
    return EXAMPLES[name]
