from pathlib import Path

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from orgchart.models import TenantRecord
from tools import outbound


class Publication(TenantRecord):
    """Regulations at an address or in a file, which are read again on a schedule."""

    title = models.CharField(_("title"), max_length=200)
    address = models.CharField(
        _("address"),
        max_length=500,
        blank=True,
        help_text=_("A public page, PDF or table. Everyone in the company can see this address."),
    )
    file = models.CharField(
        _("file"),
        max_length=200,
        blank=True,
        help_text=_("Or the name of a file in the company's regulation folder."),
    )
    is_table = models.BooleanField(
        _("is a table of regulations"),
        default=False,
        help_text=_("Its rows are imported, and then checked against every shipment."),
    )
    hours_between = models.PositiveSmallIntegerField(
        _("hours between readings"), default=24, validators=[MinValueValidator(1)]
    )
    read_at = models.DateTimeField(_("last read"), null=True, blank=True, editable=False)
    tried_at = models.DateTimeField(_("last tried"), null=True, blank=True, editable=False)
    problem = models.TextField(_("problem"), blank=True, editable=False)
    text = models.TextField(_("text"), blank=True, editable=False)

    class Meta:
        verbose_name = _("regulation source")
        verbose_name_plural = _("regulation sources")
        ordering = ["title"]

    def __str__(self) -> str:
        return self.title

    def clean(self) -> None:
        if bool(self.address) == bool(self.file):
            raise ValidationError(gettext("Give either an address or a file."))
        if self.address:
            outbound.check(self.address)
        else:
            self.path()

    def path(self) -> Path:
        """Each company has a folder of its own, and neither `..` nor a link leads out of it."""
        if not settings.STAFFROOM_REGULATION_FOLDER:
            raise ValidationError(gettext("The operator has not set STAFFROOM_REGULATION_FOLDER."))
        folder = Path(settings.STAFFROOM_REGULATION_FOLDER, self.tenant.slug).resolve()
        if not (path := (folder / self.file).resolve()).is_relative_to(folder):
            raise ValidationError(gettext("Name a file in the company's regulation folder."))
        return path
