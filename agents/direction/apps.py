from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DirectionConfig(AppConfig):
    name = "agents.direction"
    verbose_name = _("Direction")

    def ready(self) -> None:
        for module in ("adopting", "reviewing", "operating"):
            import_module(f"agents.direction.{module}")
