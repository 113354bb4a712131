import uuid
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from django.db import DEFAULT_DB_ALIAS, models
from django.db.models.sql import Query
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from orgchart import tenancy
from orgchart.models import lookups  # noqa: F401
from orgchart.models.confinement import Confinement
from orgchart.models.constraints import worded

if TYPE_CHECKING:
    from orgchart.actors import Actor

M = TypeVar("M", bound=models.Model, covariant=True)


class TenantQuerySet(models.QuerySet[M]):
    def visible_to(self, actor: "Actor") -> Self:
        """What the actor may see. Unless a model says otherwise, the whole tenant shares it."""
        records = self.unscoped().filter(tenant_id=actor.tenant.pk)
        if actor.confinement is None:
            return records
        return records.filter(self.model.known_to_outsider(actor.confinement))  # type: ignore[attr-defined]

    def unscoped(self) -> Self:
        """Every record, in scope or not, on purpose: for the books' own checks and figures."""
        return self.using(DEFAULT_DB_ALIAS)  # See `scope_guard`.

    def none(self) -> Self:
        return super().none().unscoped()

    def locked(self) -> Self:
        # no_key: a full lock would also block inserts that only refer to the row.
        return self.select_for_update(no_key=True, of=["self"])


class TenantManager(models.Manager[M]):
    def get_queryset(self) -> models.QuerySet[M]:
        records = super().get_queryset()
        records.query = _within_the_tenant(self.model).chain()
        return records


@cache
def _within_the_tenant(model: type[models.Model]) -> Query:
    """Every query starts from it, and copying it is much quicker than filtering afresh."""
    return models.QuerySet(model).filter(tenancy.IsActiveTenant(models.F("tenant_id"), True)).query


def manager_of(queryset: type[TenantQuerySet[Any]]) -> Any:
    """A model's `objects`: the queryset's methods, narrowed to the active tenant."""
    return TenantManager.from_queryset(queryset)()


class TenantRecord(models.Model):
    """A row that belongs to one tenant: the active one, unless it is given."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    tenant = models.ForeignKey("orgchart.Tenant", models.PROTECT, related_name="+", editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now, editable=False)

    objects: ClassVar[TenantQuerySet[Self]] = manager_of(TenantQuerySet)

    # Fields that Staffroom itself fills once their value is known. That holds up no undo.
    filled_later: ClassVar[tuple[str, ...]] = ()
    # The lookup to the partner whose mail may see a record. "": anyone's may. None: nobody's.
    outsider_path: ClassVar[str | None] = None

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        self.fill_defaults()
        super().save(**options)

    def get_constraints(self) -> list[tuple[type[models.Model], Sequence[models.BaseConstraint]]]:
        declared = super().get_constraints()
        return [(model, [worded(one, model) for one in its]) for model, its in declared]

    def fill_defaults(self) -> None:
        if self.tenant_id is None:
            self.tenant = tenancy.current()

    @classmethod
    def known_to_outsider(cls, confinement: Confinement) -> models.Q:
        if cls.outsider_path is None:
            return models.Q(pk__in=[])
        return confinement.own(cls.outsider_path) if cls.outsider_path else models.Q()
