"""What Staffroom's own commands share."""

from typing import Any

from django.core.management import BaseCommand, CommandError

from config.schema import migrate
from orgchart.models import Tenant


class Command(BaseCommand):
    """A command that works on a new installation too, before the first `up`."""

    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> Any:
        migrate()
        return super().execute(*args, **options)


def find_tenant(slug: str) -> Tenant:
    try:
        return Tenant.objects.get(slug=slug)
    except Tenant.DoesNotExist:
        known = ", ".join(Tenant.objects.values_list("slug", flat=True)) or "none"
        raise CommandError(f"There is no company '{slug}'. Companies here: {known}.") from None
