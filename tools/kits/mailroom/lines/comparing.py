"""How a partner's document differs from one of ours, and what in it is doubtful."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from django.utils.translation import gettext as _

from approvals.models import Risk
from tools.answers import Evidence
from tools.kits.base import payment_terms
from tools.kits.base.lines.amounts import net_price_of
from tools.kits.base.lines.items import Item
from tools.kits.base.models import Product
from tools.kits.base.models.units import key_of
from tools.kits.base.terms import Terms, price_text, quantity_text
from tools.kits.mailroom.lines import units
from tools.kits.mailroom.lines.matching import Match
from tools.kits.mailroom.models import ReceivedDocument
from tools.pipeline.risk import DOUBTFUL
from tools.previews import RiskFactor


def doubtful(texts: Iterable[str], level: Risk = Risk.MEDIUM) -> list[RiskFactor]:
    """Each needs a person, whatever a rule or a mandate says."""
    return [RiskFactor(code=DOUBTFUL, level=level, text=text) for text in texts]


def reading_doubts(document: ReceivedDocument, matches: Sequence[Match] = ()) -> Iterator[str]:
    for doubt in document.content.doubts:
        place = f" ({doubt.field})" if doubt.field else ""
        yield _("The reading is doubtful: %s") % f"{doubt.reason}{place}"
    for match in matches:
        yield from (f"{match}: {doubt}" for doubt in match.doubts)
        if match.line.note:
            yield f"{match}: " + _("It carries the remark “%s”.") % match.line.note[:200]


def sources(document: ReceivedDocument, matches: Sequence[Match] = ()) -> list[Evidence]:
    taken = Evidence.of(document, _("The figures are taken from: %s.") % document.title)
    return [taken, *(evidence for match in matches for evidence in match.evidence)]


def is_same_payment(one: str, other: str) -> bool:
    return key_of(one) == key_of(other) or (payment_terms.read(one) or 0) == payment_terms.read(
        other
    )


def differences(
    theirs: Terms, ours: Terms, basis: object, *, in_full: bool = True
) -> Iterator[str]:
    """`basis` names our document. Without `in_full`, taking only a part of it is no difference."""
    before, after = _by_product(ours), _by_product(theirs)
    rows = [
        (_("Currency"), ours.currency, theirs.currency),
        (_("Delivery"), ours.delivery, theirs.delivery),
    ]
    if not is_same_payment(ours.payment_terms, theirs.payment_terms):
        rows.append((_("Payment"), ours.payment_terms, theirs.payment_terms))
    for product in before | after:
        old, new = before.get(product, []), after.get(product, [])
        if in_full or _quantity(new) > _quantity(old):
            rows.append((str(product), _quantity_text(old, product), _quantity_text(new, product)))
        prices = _prices(old, ours), _prices(new, theirs)
        if old and not set(prices[1]) <= set(prices[0]):
            rows.append((_("Price of %s") % product, ", ".join(prices[0]), ", ".join(prices[1])))
    if in_full or theirs.charges:
        rows.append((_("Charges"), _charges(ours), _charges(theirs)))
    text = _("%(what)s: %(new)s here, but %(old)s in %(basis)s.")
    for what, was, now in rows:
        if key_of(was) != key_of(now):
            yield text % {"what": what, "new": now or "—", "old": was or "—", "basis": basis}


def pair_up(matches: Sequence[Match], items: Sequence[Item]) -> dict[int, Item]:
    """By line number, the item of our finished document that stands for each line.

    A person may have put another product in, which is recognised only by its quantity.
    """
    left, pairs = list(items), {}
    for match in sorted(matches, key=lambda match: bool(match.gap)):
        own = [item for item in left if item.product == match.product and not match.is_left_out]
        if own:
            pairs[match.number] = min(own, key=lambda item: item.quantity != match.quantity)
            left.remove(pairs[match.number])
    unpaired = [m for m in matches if m.number not in pairs and not m.is_left_out]
    for match in unpaired:
        alike = [item for item in left if _may_stand_for(item, match)]
        if len(alike) == 1 and sum(_may_stand_for(alike[0], m) for m in unpaired) == 1:
            pairs[match.number] = alike[0]
    return pairs


def _may_stand_for(item: Item, match: Match) -> bool:
    if not (written := match.line.quantity):
        return False
    size = units.size_of(match.line.unit, item.product)
    return item.quantity == written * size if size else not item.quantity % written


def _by_product(terms: Terms) -> dict[Product, list[Item]]:
    found: dict[Product, list[Item]] = {}
    for item in terms.lines:
        found.setdefault(item.product, []).append(item)
    return found


def _quantity(items: list[Item]) -> Decimal:
    return sum((item.quantity for item in items), Decimal(0))


def _quantity_text(items: list[Item], product: Product) -> str:
    return quantity_text(_quantity(items), product) if items else ""


def _prices(items: list[Item], terms: Terms) -> list[str]:
    prices = (round(net_price_of(item, terms), 6) for item in items)
    return list(dict.fromkeys(price_text(price, terms.currency) for price in prices))


def _charges(terms: Terms) -> str:
    return str(terms.with_items(terms.charges).subtotal) if terms.charges else ""
