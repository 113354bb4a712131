import uuid

import django.core.validators
import django.utils.timezone
import simple_history.models
from django.db import migrations, models

import orgchart.encryption


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Connector",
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
                    "name",
                    models.CharField(
                        help_text="It begins the name of each tool: erp gives erp_list_invoices.",
                        max_length=20,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z][a-z0-9]*\\Z", "Use lower-case letters and digits alone."
                            )
                        ],
                        verbose_name="name",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("http", "HTTP API"), ("mcp", "MCP server")],
                        default="http",
                        max_length=4,
                        verbose_name="kind",
                    ),
                ),
                ("url", models.CharField(max_length=500, verbose_name="address")),
                (
                    "credential",
                    orgchart.encryption.EncryptedText(
                        blank=True,
                        help_text="It is never shown again. Empty keeps it, unless the address changes.",
                        verbose_name="credential",
                    ),
                ),
                (
                    "definition",
                    models.TextField(
                        blank=True,
                        help_text="YAML. Or save it empty, and then pick operations from the system itself.",
                        validators=[django.core.validators.MaxLengthValidator(200000)],
                        verbose_name="definition",
                    ),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
            ],
            options={
                "verbose_name": "connector",
                "verbose_name_plural": "connectors",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="HistoricalConnector",
            fields=[
                ("id", models.UUIDField(db_index=True, default=uuid.uuid4, editable=False)),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="created"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        help_text="It begins the name of each tool: erp gives erp_list_invoices.",
                        max_length=20,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z][a-z0-9]*\\Z", "Use lower-case letters and digits alone."
                            )
                        ],
                        verbose_name="name",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("http", "HTTP API"), ("mcp", "MCP server")],
                        default="http",
                        max_length=4,
                        verbose_name="kind",
                    ),
                ),
                ("url", models.CharField(max_length=500, verbose_name="address")),
                (
                    "definition",
                    models.TextField(
                        blank=True,
                        help_text="YAML. Or save it empty, and then pick operations from the system itself.",
                        validators=[django.core.validators.MaxLengthValidator(200000)],
                        verbose_name="definition",
                    ),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(
                        choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1
                    ),
                ),
            ],
            options={
                "verbose_name": "historical connector",
                "verbose_name_plural": "historical connectors",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Reversal",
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
            ],
            options={
                "abstract": False,
            },
        ),
    ]
