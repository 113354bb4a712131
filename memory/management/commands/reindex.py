from typing import Any

from django.core.management import BaseCommand

from memory import indexing, sources
from orgchart import tenancy
from orgchart.models import Tenant


class Command(BaseCommand):
    help = "Have every record indexed again, after installing a kit or changing a glossary."

    def handle(self, **options: Any) -> None:
        for tenant in Tenant.objects.all():
            with tenancy.within(tenant):
                for searchable in sources.by_kind.values():
                    indexing.mark_all(searchable.model._default_manager.all())
        self.stdout.write("The records will be indexed in the background.")
