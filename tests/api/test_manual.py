import re
from pathlib import Path

from tests.shortcuts import eventually

MANUAL = Path(__file__).parents[2] / "docs" / "api.md"


def test_the_manuals_examples_run(site, api, staff, smtp, monkeypatch):
    monkeypatch.setenv("STAFFROOM_URL", site)
    monkeypatch.setenv("TOKEN", api(staff, can_approve=True).secret)

    exec("\n".join(re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)), {})

    assert eventually(lambda: smtp.to("a@thai-a.example"))[0]["Subject"] == "Samples"
