import pytest

from tests.tools.connectors import systems
from tests.tools.connectors.manual import example
from tools.connectors import setup
from tools.connectors.models import Connector


@pytest.fixture
def serve(settings):
    """Starts a system on loopback, which the operator allows."""
    started = []
    settings.STAFFROOM_OUTBOUND_HOSTS = []

    def start(system):
        started.append(system.start())
        settings.STAFFROOM_OUTBOUND_HOSTS += [system.host]
        return system

    yield start
    for system in started:
        system.stop()


@pytest.fixture
def connect(admin):
    def connect(name, system, definition=None, **fields):
        text = example(name) if definition is None else definition
        fields = {"url": system.url, "credential": systems.KEY} | fields
        setup.save(connector := Connector(name=name, definition=text, **fields), by=admin)
        return connector

    return connect


@pytest.fixture
def erp(serve, connect):
    erp = serve(systems.Erp())
    erp.connector = connect("erp", erp)
    return erp


@pytest.fixture
def scripted(serve, connect):
    """A system `shop` that gives the answers in turn, under a definition."""

    def scripted(definition, *answers):
        system = serve(systems.System())
        system.answers += answers
        system.connector = connect("shop", system, definition)
        return system

    return scripted
