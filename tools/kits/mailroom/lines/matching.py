"""Which of our products each line of a partner's document means. What is not sure stays open."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Annotated, Any

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import Field

from orgchart.actors import Actor
from orgchart.money import plain
from tools import records
from tools.answers import Evidence
from tools.definition import Arguments
from tools.errors import InvalidArguments
from tools.fields import PricePerUnit, Quantity
from tools.kits.base.lines.items import Item
from tools.kits.base.models import ChargeKind, Product
from tools.kits.base.models.product import is_quantity
from tools.kits.base.models.units import are_alike, key_of, measure_of
from tools.kits.base.terms import MAX_LINES
from tools.kits.documents.reading.document import Line
from tools.kits.mailroom.lines import units
from tools.kits.mailroom.models import PartnerAlias, ReceivedDocument
from tools.lookup.names.likeness import OTHER_FORM
from tools.references import Ref

CANDIDATES = 3
MAX_QUOTED = 80
# The share by which a weight may be rounded, since pounds never come out even in kilograms.
MAX_ROUNDING = Decimal("0.001")
CODE_IN_WORDS = re.compile(r"[A-Za-z0-9]+(?:[-_./][A-Za-z0-9]+)+|[A-Za-z]+\d\w*")


class Settled(Arguments):
    line: int = Field(ge=1, description="Its number in the document.")
    product: Ref[Product] | None = None
    unit_size: Quantity | None = Field(
        None, description="How many of the product's own unit their unit holds."
    )
    quantity: Quantity | None = Field(None, description="In their unit, if missing or misread.")
    unit_price: PricePerUnit | None = Field(None, description="Likewise.")
    charge: ChargeKind | None = Field(None, description="If the line is a cost, and not goods.")
    leave_out: bool = False


SettledLines = Annotated[
    list[Settled],
    Field(
        max_length=MAX_LINES,
        description="Only lines that are open or wrong, and only what the sender or the records "
        "make certain. The approver is shown each.",
    ),
]


@dataclass
class Match:
    number: int
    line: Line
    product: Product | None = None
    # How many of the product's own unit the line's unit holds.
    size: Decimal | None = None
    settled: Settled | None = None
    candidates: list[Product] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    evidence: list[Evidence] = field(default_factory=list)

    def __str__(self) -> str:
        if not self.words:
            return _("Line %(number)s") % {"number": self.number}
        return _("Line %(number)s, “%(words)s”") % {"number": self.number, "words": self.words}

    @property
    def words(self) -> str:
        line = self.line
        return " ".join(f"{line.code or line.our_code} {line.description}".split())[:MAX_QUOTED]

    @property
    def is_left_out(self) -> bool:
        """Of the goods. It may still count as a charge."""
        return bool(self.settled and (self.settled.leave_out or self.settled.charge))

    @property
    def charge(self) -> str:
        return str(self.settled.charge or "") if self.settled else ""

    @property
    def amount(self) -> Decimal:
        line = self.line
        return line.amount or (line.unit_price or Decimal(0)) * (line.quantity or 1)

    @property
    def quantity(self) -> Decimal | None:
        """In the product's own unit."""
        if self.size is None or self.line.quantity is None:
            return None
        quantity = self.line.quantity * self.size
        if measure_of(self.line.unit)[0] == "mass" and 0 < quantity < 10**9:
            is_near = abs(round(quantity, 3) - quantity) <= quantity * MAX_ROUNDING
            quantity = round(quantity, 3) if is_near else quantity
        return Decimal(plain(quantity)) if is_quantity(quantity) else None

    @property
    def is_rounded(self) -> bool:
        return self.quantity not in (None, (self.line.quantity or 0) * (self.size or 0))

    @property
    def price_size(self) -> Decimal | None:
        """How many of the product's own unit the price is for: a ton may be priced by the kg."""
        unit = self.line.price_unit
        if not (self.product and unit) or are_alike(unit, self.line.unit):
            return self.size
        return units.size_of(unit, self.product)

    @property
    def gap(self) -> str:
        """Why it cannot stand on a document of ours, if it cannot."""
        if self.is_left_out:
            return _("It was set aside.")
        if not self.product:
            nearest = ", ".join(product.full_name for product in self.candidates)
            return _("It matches no product for sure.") + (
                " " + _("The nearest are: %s.") % nearest if nearest else ""
            )
        if self.size is None or self.price_size is None:
            unit = self.line.unit if self.size is None else self.line.price_unit
            values = {"unit": unit[:MAX_QUOTED], "own": self.product.unit}
            return _("Nothing says how many %(own)s one “%(unit)s” holds.") % values
        return "" if self.quantity else _("It has no quantity that can be used.")

    def price(self) -> dict[str, Any]:
        """The fields of an `Item` for the price that the line states. Empty if it states none."""
        line, price = self.line, self.line.unit_price
        if self.product is None or self.size is None or self.price_size is None:
            return {}
        discount = (line.discount_percent or Decimal(0)) / 100
        if (price is None or (line.discount and not discount)) and line.amount and line.quantity:
            price, discount = line.amount / line.quantity, Decimal(0)
        elif price is None:
            return {}
        else:
            price *= self.size / self.price_size / (line.price_per or 1)
        if unit := units.name_on_file(line.unit, self.size, self.product):
            per = {"price_unit": unit, "price_unit_size": self.size}
        else:
            price, per = price / self.size, {"price_unit": "", "price_unit_size": Decimal(1)}
        return {"unit_price": round(price, 6), "discount": round(discount, 4), **per}

    def as_item(self, **values: Any) -> Item:
        given = values | {"product": self.product, "quantity": self.quantity} | self.price()
        return Item.model_validate(given)

    def as_json(self) -> dict[str, Any]:
        product = self.product
        ours = {
            "product": product and product.full_name,
            "product_id": product and str(product.pk),
            "our_quantity": product and self.quantity and f"{self.quantity:f} {product.unit}",
            # A line with no words is about the goods of the document that it answers.
            "open": self.words and self.gap,
            "doubts": self.doubts,
        }
        written = self.line.model_dump(mode="json", exclude_defaults=True)
        return {"line": self.number, **written, **{name: v for name, v in ours.items() if v}}


def match_lines(
    document: ReceivedDocument,
    actor: Actor,
    settled: Sequence[Settled] = (),
    *,
    about: Sequence[Item] = (),
) -> list[Match]:
    """`about` are the goods of the document that it answers, which a bare line may mean."""
    lines = document.content.lines
    explained = {one.line: one for one in settled}
    if len(explained) < len(settled) or max(explained, default=0) > len(lines):
        text = _("Name each line once. The document has %s.") % len(lines)
        raise InvalidArguments(text, argument="lines")
    catalogue = Catalogue(document, actor, [item.product for item in about])
    return [catalogue.match(n, line, explained.get(n)) for n, line in enumerate(lines, 1)]


def as_settled(document: ReceivedDocument, actor: Actor, about: Sequence[Item] = ()) -> list[Match]:
    """With the explanations that were given when a record was made from it."""
    products = Product.objects.visible_to(actor)
    settled = [
        Settled.model_validate(one | {"product": products.filter(pk=one.get("product")).first()})
        for one in document.settled
    ]
    return match_lines(document, actor, settled, about=about)


class Catalogue:
    """Our products, as one partner writes of them."""

    def __init__(self, document: ReceivedDocument, actor: Actor, about: list[Product]) -> None:
        self.actor, self.about, self.kind = actor, set(about), records.type_of(Product)
        self.products = self.kind.visible(actor)
        own = PartnerAlias.objects.visible_to(actor).filter(partner=document.partner_id)
        self.aliases = list(own.select_related("partner", "product", "taught_by"))

    def match(self, number: int, line: Line, settled: Settled | None) -> Match:
        match = Match(number, line, settled=settled)
        self._find_product(match)
        if settled and settled.product and settled.product != match.product:
            match.product, match.evidence = settled.product, []
            match.doubts = [_("It is taken to be %s, which no record confirms.") % match.product]
        if match.product:
            self._find_size(match, match.product)
        if settled:
            match.doubts += _overrule(match, settled)
        if match.product and match.is_rounded:
            rounded = f"{match.quantity:f} {match.product.unit}"
            match.doubts.append(_("Its weight is rounded to %s.") % rounded)
        return match

    def _find_product(self, match: Match) -> None:
        line = match.line
        named = self.kind.search(self.actor, line.description[:300], CANDIDATES, names_only=True)
        best = records.sure_match(named, for_write=True)
        is_same_name = best and (best.score >= OTHER_FORM or self._is_plural(line, best.record))
        if alias := self._alias(line.code) or self._alias(line.our_code):
            self._take(match, alias)
        elif coded := self._coded(line.our_code) or self._coded(line.code):
            match.product = coded
            if best and is_same_name and best.record != coded:
                text = _("Its code is that of %(coded)s, but its name is that of %(named)s.")
                match.doubts.append(text % {"coded": coded, "named": best.record})
        elif alias := self._alias(line.description):
            self._take(match, alias)
        elif best and is_same_name:
            match.product = best.record  # type: ignore[assignment]
        elif coded := self._coded(line.description, *CODE_IN_WORDS.findall(line.description)[:10]):
            match.product = coded
        elif not match.words and len(self.about) == 1:
            [match.product] = self.about
        else:
            match.candidates = [candidate.record for candidate in named]  # type: ignore[misc]

    def _find_size(self, match: Match, product: Product) -> None:
        unit = match.line.unit
        for alias in self.aliases:
            if alias.size and alias.product == product and are_alike(alias.word, unit):
                match.size = alias.size
                match.evidence.append(_source_of(alias))
                return
        match.size = units.size_of(unit, product)
        if not unit and product.units and match.line.quantity:
            match.doubts.append(_("It names no unit, and is taken to be in %s.") % product.unit)

    def _is_plural(self, line: Line, product: Any) -> bool:
        names = map(key_of, self.kind.names_of(product))
        return any(key_of(line.description) in (f"{name}s", f"{name}es") for name in names)

    def _alias(self, word: str) -> PartnerAlias | None:
        key = key_of(word)
        return next((a for a in self.aliases if a.size is None and a.key == key), None)

    def _coded(self, *codes: str) -> Product | None:
        found = {pk for code in codes for pk in self.kind.by_code(self.products, code, 2)}
        return self.products.get(pk=found.pop()) if len(found) == 1 else None

    def _take(self, match: Match, alias: PartnerAlias) -> None:
        match.product = self.products.filter(pk=alias.product_id).first()
        match.evidence += [_source_of(alias)] if match.product else []


def _source_of(alias: PartnerAlias) -> Evidence:
    day = timezone.localdate(alias.taught_at)
    taught = _("%(person)s said so on %(day)s.") % {"person": alias.taught_by, "day": day}
    return Evidence.of(alias, f"{alias.meaning} {taught}")


def _overrule(match: Match, settled: Settled) -> Iterator[str]:
    """Put the given figures in place of those that were read, and say so."""
    if match.product and settled.unit_size and settled.unit_size != match.size:
        match.size = settled.unit_size
        size = f"{plain(match.size)} {match.product.unit}"
        text = _("One “%(unit)s” is taken to be %(size)s, which no record confirms.")
        yield text % {"unit": match.line.unit[:MAX_QUOTED], "size": size}
    for name, label in (("quantity", _("Quantity")), ("unit_price", _("Unit price"))):
        read, given = getattr(match.line, name), getattr(settled, name)
        if given is not None and given != read:
            match.line = match.line.model_copy(update={name: given})
            values = {"label": label, "read": "—" if read is None else plain(read)}
            yield _("%(label)s: %(read)s was read, and %(given)s is used.") % (
                values | {"given": plain(given)}
            )
