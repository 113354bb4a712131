import uuid

import django.contrib.postgres.fields
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import orgchart.encryption


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("orgchart", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Webhook",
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
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("signed", "Signed events, for a program"),
                            ("slack", "Approval notices in Slack"),
                            ("teams", "Approval notices in Teams"),
                        ],
                        default="signed",
                        max_length=8,
                        verbose_name="kind",
                    ),
                ),
                ("url", orgchart.encryption.EncryptedText(verbose_name="address")),
                ("secret", orgchart.encryption.EncryptedText(blank=True, editable=False)),
                (
                    "events",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=100),
                        blank=True,
                        default=list,
                        help_text="For signed events: actions such as run.succeeded or approval.*. Empty: all.",
                        size=None,
                        verbose_name="events",
                    ),
                ),
                (
                    "shows_values",
                    models.BooleanField(
                        default=False,
                        help_text="Partners, amounts and other details, whatever the scope of those who read it.",
                        verbose_name="include business values",
                    ),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
                (
                    "read_to",
                    models.PositiveBigIntegerField(
                        default=0,
                        editable=False,
                        help_text="The number of the last audit event considered.",
                    ),
                ),
                (
                    "tenant",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="orgchart.tenant",
                    ),
                ),
            ],
            options={
                "verbose_name": "webhook",
                "verbose_name_plural": "webhooks",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Delivery",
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
                ("action", models.CharField(max_length=100, verbose_name="event")),
                (
                    "about",
                    models.CharField(help_text="What it is sent only once for.", max_length=250),
                ),
                ("payload", models.JSONField(verbose_name="message")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("delivered", "Delivered"),
                            ("failed", "Failed"),
                        ],
                        default="queued",
                        max_length=12,
                        verbose_name="status",
                    ),
                ),
                ("attempts", models.JSONField(default=list, verbose_name="attempts")),
                (
                    "due_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, null=True, verbose_name="next attempt"
                    ),
                ),
                (
                    "tenant",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="orgchart.tenant",
                    ),
                ),
                (
                    "webhook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="webhooks.webhook",
                        verbose_name="webhook",
                    ),
                ),
            ],
            options={
                "verbose_name": "webhook delivery",
                "verbose_name_plural": "webhook deliveries",
                "ordering": ["-created_at"],
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["due_at"],
                        name="due_deliveries",
                    ),
                    models.Index(fields=["created_at"], name="webhooks_de_created_18cd54_idx"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("webhook", "about"), name="one_delivery")
                ],
            },
        ),
    ]
