from typing import Any

from django.core.management import BaseCommand

from config.wording import catalogues


class Command(BaseCommand):
    """Replaces Django's, which needs GNU gettext and cannot see the words of generated forms."""

    help = "Bring each language's catalogue up to date with the code, in a checkout."

    def handle(self, *args: Any, **options: Any) -> None:
        for language in catalogues.LANGUAGES:
            catalogue = catalogues.updated(language)
            catalogues.write(language, catalogue)
            left = sum(not any(message.string or "") for message in catalogue if message.id)
            self.stdout.write(f"{language}: {len(catalogue)} strings, {left} to translate")
