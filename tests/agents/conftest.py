import pytest

from agents import runs
from tests.shortcuts import fresh


@pytest.fixture
def ask(staff, settle):
    """Make a request, and return its run once there is nothing more for a worker to do."""

    def ask(text, by=staff, after=None):
        run = runs.create(by, text, conversation=after and after.conversation)
        settle()
        return fresh(run)

    return ask


@pytest.fixture
def reply(settle):
    def reply(run, text):
        runs.reply(run, text, by=run.requester)
        settle()
        return fresh(run)

    return reply
