from importlib import import_module

from django.apps import AppConfig


class StaffroomConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        import_module("config.celery")  # Shared tasks go to whichever Celery app exists.
