import uuid
from typing import TYPE_CHECKING, ClassVar, Self

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from simple_history.models import HistoricalRecords

from orgchart.models.base import M, TenantQuerySet, TenantRecord, manager_of
from orgchart.models.user import validate_time_zone
from orgchart.money import amount_field, currency_field

if TYPE_CHECKING:
    from orgchart.actors import Actor

# The django-guardian permission that puts an object's records in an employee's scope.
SCOPE_CODENAME = "reach_records"
SCOPE_PERMISSION = ((SCOPE_CODENAME, "Can reach its records"),)


def aliases_field() -> "ArrayField[list[str], list[str]]":
    return ArrayField(
        models.CharField(max_length=200), verbose_name=_("other names"), default=list, blank=True
    )


class Tenant(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    slug = models.SlugField(_("short name"), unique=True)
    name = models.CharField(_("name"), max_length=200)
    currency = currency_field(_("currency"))
    time_zone = models.CharField(
        _("time zone"), max_length=64, default="UTC", validators=[validate_time_zone]
    )
    language = models.CharField(
        _("language"), max_length=8, choices=settings.LANGUAGES, default="en"
    )
    # Null only while the company is being founded.
    owner = models.ForeignKey(
        "Employee",
        models.PROTECT,
        verbose_name=pgettext_lazy("of a company", "owner"),
        null=True,
        blank=True,
        related_name="+",
    )
    default_store = models.ForeignKey(
        "Store",
        models.PROTECT,
        verbose_name=_("default store"),
        null=True,
        blank=True,
        related_name="+",
    )
    agents_paused = models.BooleanField(_("all agents paused"), default=False)
    two_approvers_above = amount_field(_("two approvers above"), null=True, blank=True)
    bulk_threshold = models.PositiveIntegerField(
        _("records that make a change high risk"), default=100, validators=[MinValueValidator(2)]
    )
    split_window_hours = models.PositiveSmallIntegerField(
        _("hours in which purchases or payments to one partner add up"), default=24
    )
    error_threshold = models.PositiveSmallIntegerField(
        _("error rate that lowers an agent's level (%)"),
        default=20,
        validators=[MinValueValidator(1), MaxValueValidator(100)],
    )
    remind_after_hours = models.PositiveSmallIntegerField(
        _("hours before an approver is reminded"), default=4, validators=[MinValueValidator(1)]
    )
    escalate_after_hours = models.PositiveSmallIntegerField(
        _("hours before a card moves up"), default=48, validators=[MinValueValidator(1)]
    )
    history = HistoricalRecords()

    class Meta:
        verbose_name = _("company")
        verbose_name_plural = _("companies")
        permissions = SCOPE_PERMISSION

    def __str__(self) -> str:
        return self.name

    @property
    def tenant_id(self) -> uuid.UUID:
        return self.pk


class WholeCompanyQuerySet(TenantQuerySet[M]):
    """For what has no place in the company, and so takes all of it in scope to see."""

    def visible_to(self, actor: "Actor") -> Self:
        return self.none() if actor.narrow_scopes else super().visible_to(actor)


class BrandQuerySet(TenantQuerySet["Brand"]):
    def visible_to(self, actor: "Actor") -> Self:
        brands = super().visible_to(actor)
        for scope in actor.narrow_scopes:
            via_store = Store.objects.filter(pk__in=scope.stores).values("brand_id")
            brands = brands.filter(models.Q(pk__in=scope.brands) | models.Q(pk__in=via_store))
        return brands


class Brand(TenantRecord):
    name = models.CharField(_("name"), max_length=200)
    aliases = aliases_field()
    history = HistoricalRecords()

    objects: ClassVar[BrandQuerySet] = manager_of(BrandQuerySet)

    class Meta:
        verbose_name = _("brand")
        verbose_name_plural = _("brands")
        ordering = ["name"]
        permissions = SCOPE_PERMISSION
        constraints = [models.UniqueConstraint(fields=["tenant", "name"], name="unique_brand_name")]

    def __str__(self) -> str:
        return self.name


class StoreQuerySet(TenantQuerySet["Store"]):
    def visible_to(self, actor: "Actor") -> Self:
        stores = super().visible_to(actor)
        for scope in actor.narrow_scopes:
            stores = stores.filter(models.Q(pk__in=scope.stores) | models.Q(brand__in=scope.brands))
        return stores


class Store(TenantRecord):
    brand = models.ForeignKey(Brand, models.PROTECT, verbose_name=_("brand"), related_name="stores")
    name = models.CharField(_("name"), max_length=200)
    aliases = aliases_field()
    address = models.CharField(_("address"), max_length=300, blank=True)
    opened_on = models.DateField(_("opened on"), null=True, blank=True)
    history = HistoricalRecords()

    objects: ClassVar[StoreQuerySet] = manager_of(StoreQuerySet)

    class Meta:
        verbose_name = _("store")
        verbose_name_plural = _("stores")
        ordering = ["name"]
        permissions = SCOPE_PERMISSION
        constraints = [models.UniqueConstraint(fields=["brand", "name"], name="unique_store_name")]

    def __str__(self) -> str:
        return self.name
