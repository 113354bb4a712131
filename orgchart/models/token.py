from django.db import models
from django.utils.translation import gettext_lazy as _

from orgchart.models.base import TenantRecord
from orgchart.models.employee import Employee


class ApiToken(TenantRecord):
    """Lets a program act as an employee. Only its hash is kept."""

    employee = models.ForeignKey(
        Employee, models.CASCADE, verbose_name=_("employee"), related_name="api_tokens"
    )
    name = models.CharField(_("name"), max_length=100, blank=True)
    hashed_secret = models.CharField(max_length=64, unique=True, editable=False)
    can_approve = models.BooleanField(_("may decide approvals"), default=False)
    expires_at = models.DateTimeField(_("expires"))
    revoked_at = models.DateTimeField(_("revoked"), null=True, blank=True, editable=False)

    class Meta:
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name or str(self.employee)
