import uuid

import django.core.validators
import django.utils.timezone
from django.db import migrations, models

import orgchart.encryption


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Mailbox",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="created"
                    ),
                ),
                (
                    "host",
                    models.CharField(
                        max_length=253,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[A-Za-z0-9.-]+\\Z", "Give a name such as imap.example."
                            )
                        ],
                        verbose_name="IMAP server",
                    ),
                ),
                (
                    "port",
                    models.PositiveIntegerField(
                        default=993,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(65535),
                        ],
                        verbose_name="port",
                    ),
                ),
                (
                    "security",
                    models.CharField(
                        choices=[
                            ("tls", "TLS"),
                            ("starttls", "STARTTLS"),
                            ("none", "None, for a server on this machine"),
                        ],
                        default="tls",
                        max_length=8,
                        verbose_name="encryption",
                    ),
                ),
                ("username", models.CharField(max_length=254, verbose_name="username")),
                (
                    "password",
                    orgchart.encryption.EncryptedText(blank=True, verbose_name="password"),
                ),
                (
                    "folder",
                    models.CharField(default="INBOX", max_length=200, verbose_name="folder"),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
                ("uid_validity", models.PositiveBigIntegerField(default=0, editable=False)),
                (
                    "read_to",
                    models.PositiveBigIntegerField(
                        default=0,
                        editable=False,
                        help_text="The UID of the last message considered.",
                    ),
                ),
                (
                    "checked_at",
                    models.DateTimeField(
                        blank=True, editable=False, null=True, verbose_name="last read"
                    ),
                ),
                ("fault", models.TextField(blank=True, editable=False, verbose_name="fault")),
            ],
            options={
                "verbose_name": "mailbox",
                "verbose_name_plural": "mailboxes",
                "ordering": ["created_at"],
            },
        ),
        migrations.CreateModel(
            name="ReceivedFile",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="created"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("data", models.BinaryField()),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="ReceivedMail",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="created"
                    ),
                ),
                (
                    "fingerprint",
                    models.CharField(
                        help_text="Of its content, which outlives UIDs.", max_length=64
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("new", "New mail"),
                            ("reply", "Reply"),
                            ("automatic", "Automatic mail"),
                            ("bounce", "Bounced"),
                            ("unreadable", "Could not be read"),
                        ],
                        max_length=12,
                        verbose_name="kind",
                    ),
                ),
                ("sender", models.CharField(blank=True, max_length=254, verbose_name="sender")),
                (
                    "sender_name",
                    models.CharField(blank=True, max_length=200, verbose_name="sender's name"),
                ),
                (
                    "seems_forged",
                    models.BooleanField(
                        default=False, verbose_name="failed the mail server's sender check"
                    ),
                ),
                ("subject", models.CharField(blank=True, max_length=300, verbose_name="subject")),
                ("text", models.TextField(blank=True, verbose_name="text")),
                (
                    "is_partial",
                    models.BooleanField(default=False, verbose_name="too large to keep whole"),
                ),
                ("received_at", models.DateTimeField(verbose_name="received")),
                ("about_id", models.UUIDField(blank=True, db_index=True, null=True)),
            ],
            options={
                "verbose_name": "received mail",
                "verbose_name_plural": "received mail",
                "ordering": ["-received_at", "-created_at"],
            },
        ),
    ]
