"""Hands a released payment to the company's bank, if it has a connector for that."""

from tools.connectors import calling, requests
from tools.connectors.models import Connector
from tools.previews import Effect


def bank() -> Connector | None:
    return next((c for c in Connector.objects.filter(is_active=True) if c.spec.payments), None)


def effect(connector: Connector, values: dict[str, str]) -> Effect:
    """`values` are those of `schema.PAYMENT_VALUES`."""
    assert connector.spec.payments
    request = requests.build(connector, connector.spec.payments, values)
    return request.effect(connector, calling.PAYMENTS)
