import pytest

from agents.routines.models import Routine
from orgchart.models import AgentProfile


@pytest.fixture
def level(demo):
    """Put every agent at a level."""
    return lambda autonomy: AgentProfile.objects.update(autonomy=autonomy)


@pytest.fixture
def no_routines(demo):
    Routine.objects.all().delete()
