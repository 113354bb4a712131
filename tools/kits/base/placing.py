"""Where a new partner or product goes."""

from orgchart.actors import Actor
from orgchart.models import Place, Store


def home_store(actor: Actor) -> Store:
    """The requester's store or the company's default, unless only another one is in scope."""
    usual = actor.requester.store or actor.tenant.default_store
    assert usual is not None
    stores = [usual, *Store.objects.visible_to(actor)]
    reachable = (s for s in stores if actor.covers(Place(s.brand_id, s.pk, actor.requester.pk)))
    return next(reachable, usual)
