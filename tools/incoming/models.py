from typing import Any, ClassVar, Self

from django.contrib.contenttypes.fields import GenericForeignKey
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from orgchart.actors import Actor
from orgchart.encryption import EncryptedText
from orgchart.models import TenantQuerySet, TenantRecord, WholeCompanyQuerySet
from orgchart.models.base import manager_of
from tools import records
from tools.models import OutboxMessage

THIS_MACHINE = ("127.0.0.1", "localhost")


class Mailbox(TenantRecord):
    class Security(models.TextChoices):
        TLS = "tls", "TLS"
        STARTTLS = "starttls", "STARTTLS"
        NONE = "none", _("None, for a server on this machine")

    host = models.CharField(
        _("IMAP server"),
        max_length=253,
        validators=[RegexValidator(r"\A[A-Za-z0-9.-]+\Z", _("Give a name such as imap.example."))],
    )
    port = models.PositiveIntegerField(
        _("port"), default=993, validators=[MinValueValidator(1), MaxValueValidator(65535)]
    )
    security = models.CharField(
        _("encryption"), max_length=8, choices=Security, default=Security.TLS
    )
    username = models.CharField(_("username"), max_length=254)
    password = EncryptedText(_("password"), blank=True)
    folder = models.CharField(_("folder"), max_length=200, default="INBOX")
    is_active = models.BooleanField(_("active"), default=True)
    uid_validity = models.PositiveBigIntegerField(default=0, editable=False)
    read_to = models.PositiveBigIntegerField(
        default=0, editable=False, help_text="The UID of the last message considered."
    )
    checked_at = models.DateTimeField(_("last read"), null=True, blank=True, editable=False)
    fault = models.TextField(_("fault"), blank=True, editable=False)

    objects: ClassVar[WholeCompanyQuerySet[Self]] = manager_of(WholeCompanyQuerySet)

    class Meta:
        verbose_name = _("mailbox")
        verbose_name_plural = _("mailboxes")
        ordering = ["created_at"]
        constraints = [models.UniqueConstraint(fields=["tenant"], name="one_mailbox")]

    def __str__(self) -> str:
        return self.username

    def clean(self) -> None:
        if self.security == self.Security.NONE and self.host not in THIS_MACHINE:
            raise ValidationError({"security": _("The password would travel unencrypted.")})

    @property
    def account(self) -> dict[str, str | int]:
        """Where the password is sent."""
        return {name: getattr(self, name) for name in ("host", "port", "security", "username")}


class MailQuerySet(TenantQuerySet["ReceivedMail"]):
    def visible_to(self, actor: Actor) -> Self:
        """Mail shares the scope of its record, or else of the message that it answers."""
        mail = super().visible_to(actor)
        if not actor.narrow_scopes:
            return mail
        reach = Q(about_id=None, answers__in=OutboxMessage.objects.visible_to(actor))
        known: dict[Any, records.RecordType] = {kind.model: kind for kind in records.all_types()}
        for kind in ContentType.objects.filter(pk__in=mail.values("about_type")):
            if record_type := known.get(kind.model_class()):
                reach |= Q(about_type=kind, about_id__in=record_type.visible(actor).values("pk"))
        return mail.filter(reach)


class ReceivedMail(TenantRecord):
    class Kind(models.TextChoices):
        NEW = "new", _("New mail")
        REPLY = "reply", _("Reply")
        AUTOMATIC = "automatic", _("Automatic mail")
        BOUNCE = "bounce", _("Bounced")
        UNREADABLE = "unreadable", _("Could not be read")

    fingerprint = models.CharField(max_length=64, help_text="Of its content, which outlives UIDs.")
    kind = models.CharField(_("kind"), max_length=12, choices=Kind)
    sender = models.CharField(_("sender"), max_length=254, blank=True)
    sender_name = models.CharField(_("sender's name"), max_length=200, blank=True)
    seems_forged = models.BooleanField(_("failed the mail server's sender check"), default=False)
    subject = models.CharField(_("subject"), max_length=300, blank=True)
    text = models.TextField(_("text"), blank=True)
    is_partial = models.BooleanField(_("too large to keep whole"), default=False)
    received_at = models.DateTimeField(_("received"))
    answers = models.ForeignKey(
        OutboxMessage, models.PROTECT, null=True, blank=True, related_name="received"
    )
    about_type = models.ForeignKey(
        ContentType, models.PROTECT, null=True, blank=True, related_name="+"
    )
    about_id = models.UUIDField(null=True, blank=True, db_index=True)
    about = GenericForeignKey("about_type", "about_id")

    objects: ClassVar[MailQuerySet] = manager_of(MailQuerySet)

    class Meta:
        verbose_name = _("received mail")
        verbose_name_plural = _("received mail")
        ordering = ["-received_at", "-created_at"]
        constraints = [models.UniqueConstraint(fields=["tenant", "fingerprint"], name="mail_once")]
        indexes = [models.Index(fields=["tenant", "-received_at"])]

    def __str__(self) -> str:
        return self.subject or str(_("(no subject)"))

    def get_absolute_url(self) -> str:
        return f"/mail/{self.pk}/"

    @property
    def is_from_recipient(self) -> bool:
        """Whether it names, as its sender, someone to whom the answered message went."""
        recipients = self.answers.recipients if self.answers else []
        return not self.seems_forged and self.sender in map(str.lower, recipients)


class ReceivedFile(TenantRecord):
    mail = models.ForeignKey(ReceivedMail, models.CASCADE, related_name="files")
    name = models.CharField(max_length=200)
    data = models.BinaryField()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name
