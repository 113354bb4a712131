from django.conf import settings
from django.db import models


class Identity(models.Model):
    """A person's account at the provider. Like their user, it belongs to no one company."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="identities")
    issuer = models.CharField(max_length=500)
    subject = models.CharField(max_length=255)

    class Meta:
        verbose_name_plural = "identities"
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject"], name="one_user_for_an_identity"),
            models.UniqueConstraint(fields=["issuer", "user"], name="one_identity_for_a_user"),
        ]

    def __str__(self) -> str:
        return self.subject
