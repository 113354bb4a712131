from decimal import Decimal

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from orgchart.models import Employee, ScopedRecord
from orgchart.money import plain
from tools.kits.base.models import Partner, Product
from tools.kits.base.models.line import ABOVE_ZERO
from tools.kits.base.models.product import quantity_field
from tools.kits.base.models.units import key_of

MAX_WORD_LENGTH = 200


class PartnerAlias(ScopedRecord):
    """What one partner calls a product or, with a size, a unit of it."""

    outsider_path = "partner"

    partner = models.ForeignKey(
        Partner, models.CASCADE, verbose_name=_("partner"), related_name="+"
    )
    word = models.CharField(_("their word"), max_length=MAX_WORD_LENGTH)
    key = models.TextField(editable=False)
    product = models.ForeignKey(
        Product, models.CASCADE, verbose_name=_("product"), related_name="+"
    )
    size = quantity_field(_("size of that unit"), null=True, blank=True, validators=ABOVE_ZERO)
    taught_by = models.ForeignKey(
        Employee, models.PROTECT, verbose_name=_("taught by"), related_name="+"
    )
    taught_at = models.DateTimeField(_("taught"), default=timezone.now, editable=False)
    history = HistoricalRecords()

    class Meta:
        verbose_name = _("partner's word")
        verbose_name_plural = _("partners' words")
        ordering = ["-created_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["partner", "key"], condition=models.Q(size=None), name="one_product_a_word"
            ),
            models.UniqueConstraint(
                fields=["partner", "product", "key"],
                condition=models.Q(size__isnull=False),
                name="one_size_a_word",
            ),
        ]

    def __str__(self) -> str:
        return self.word

    @classmethod
    def for_word(
        cls, partner: Partner, word: str, product: Product, is_unit: bool
    ) -> "PartnerAlias":
        """The stored one that a new meaning would replace, or else a new one."""
        own = cls.objects.unscoped().filter(partner=partner, key=key_of(word))
        found = own.filter(product=product).exclude(size=None) if is_unit else own.filter(size=None)
        return found.first() or cls(partner=partner, word=word, product=product)

    def teach(self, product: Product, size: Decimal | None, by: Employee) -> "PartnerAlias":
        self.product, self.size, self.taught_by, self.taught_at = product, size, by, timezone.now()
        return self

    def fill_defaults(self) -> None:
        self.key = key_of(self.word)
        self.store_id = self.store_id or self.partner.store_id
        self.owner_id = self.owner_id or self.partner.owner_id
        super().fill_defaults()

    def clean(self) -> None:
        if self.partner_id and self.product_id:
            same = self.for_word(self.partner, self.word, self.product, self.size is not None)
            if not same._state.adding and same != self:
                raise ValidationError({"word": _("This word has a meaning already.")})

    @property
    def meaning(self) -> str:
        values = {"partner": self.partner, "word": self.word, "product": self.product}
        if self.size is None:
            return _("For %(partner)s, “%(word)s” is %(product)s.") % values
        size = f"{plain(self.size)} {self.product.unit}".strip()
        text = _("For %(partner)s, one “%(word)s” of %(product)s is %(size)s.")
        return text % (values | {"size": size})
