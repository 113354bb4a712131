from typing import Any

from django.core.management import BaseCommand, CommandError

from tools.kits.base.rates import feeds


class Command(BaseCommand):
    help = "Fetch exchange rates from the configured feed now."

    def handle(self, *args: Any, **options: Any) -> str:
        try:
            return f"Stored {feeds.refresh()} rates."
        except feeds.FeedError as error:
            raise CommandError(error) from error
