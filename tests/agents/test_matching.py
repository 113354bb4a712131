"""How the matcher reads requests that are not tidy commands."""

import pytest

from agents.matching.matcher import Matcher
from orgchart.actors import Actor


@pytest.fixture
def read(owner):
    matcher = Matcher(Actor.of(owner))
    return lambda text: matcher.read(matcher.sentence(text))


@pytest.mark.parametrize(
    "text",
    [
        "I already sent Thai A the same quote as last time",
        "태국 A사에 지난번 조건으로 견적 보냈어요",
        "Thai A might want the same quote again",
        "Mail a friendly greeting to a@thai-a.example",
    ],
)
def test_news_a_guess_or_a_description_is_never_a_sure_write(text, read):
    reading = read(text)
    matches = reading.matches if reading else []
    assert not any(match.pattern.playbook.writes and match.is_clean for match in matches)


@pytest.mark.parametrize(
    ("text", "playbooks"),
    [
        ("The forklift has been fixed, so you can close RP-00001", ["complete_repair"]),
        ("Check what Thai B owes and chase them for it", ["show_receivables", "remind_customer"]),
        ("가스켓 얼마나 있어?", ["check_stock"]),
    ],
)
def test_each_job_is_read_once(text, playbooks, read):
    assert [job.playbook for job in read(text).jobs] == playbooks
