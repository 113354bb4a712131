import pytest

from agents.playbooks import library

every_playbook = pytest.mark.parametrize("name", library.installed())


@every_playbook
def test_a_playbook_agrees_with_the_tools_and_record_types(name):
    assert list(library.faults(library.installed()[name])) == []
