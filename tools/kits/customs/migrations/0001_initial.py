import uuid

import django.core.validators
import django.utils.timezone
import simple_history.models
from django.db import migrations, models

import orgchart.money


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Certificate",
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
                    "country",
                    models.CharField(
                        max_length=2,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z]{2}\\Z", "Give a two-letter country code, such as KR."
                            )
                        ],
                        verbose_name="country",
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="certificate")),
                ("number", models.CharField(max_length=100, verbose_name="number")),
                (
                    "valid_until",
                    models.DateField(blank=True, null=True, verbose_name="valid until"),
                ),
            ],
            options={
                "verbose_name": "certificate",
                "verbose_name_plural": "certificates",
                "ordering": ["-valid_until"],
            },
        ),
        migrations.CreateModel(
            name="Declaration",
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
                ("number", models.CharField(max_length=50, verbose_name="number")),
                (
                    "direction",
                    models.CharField(
                        choices=[("import", "Import"), ("export", "Export")],
                        max_length=6,
                        verbose_name="direction",
                    ),
                ),
                (
                    "country",
                    models.CharField(
                        max_length=2,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z]{2}\\Z", "Give a two-letter country code, such as KR."
                            )
                        ],
                        verbose_name="country",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("filed", "Filed"),
                            ("inspection", "Under inspection"),
                            ("cleared", "Cleared"),
                            ("rejected", "Rejected"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="draft",
                        max_length=12,
                        verbose_name="status",
                    ),
                ),
                (
                    "reference",
                    models.CharField(blank=True, max_length=50, verbose_name="customs reference"),
                ),
                ("note", models.CharField(blank=True, max_length=200, verbose_name="note")),
                (
                    "currency",
                    models.CharField(
                        max_length=3,
                        validators=[orgchart.money.validate_currency],
                        verbose_name="currency",
                    ),
                ),
                (
                    "total",
                    models.DecimalField(
                        decimal_places=4,
                        max_digits=20,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="value of the goods",
                    ),
                ),
            ],
            options={
                "verbose_name": "customs declaration",
                "verbose_name_plural": "customs declarations",
                "ordering": ["-created_at"],
            },
        ),
        migrations.CreateModel(
            name="DeclarationLine",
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
                ("position", models.PositiveSmallIntegerField(default=1)),
                ("hs_code", models.CharField(max_length=12, verbose_name="HS code")),
                (
                    "quantity",
                    models.DecimalField(decimal_places=3, max_digits=15, verbose_name="quantity"),
                ),
                (
                    "value",
                    models.DecimalField(
                        decimal_places=4,
                        max_digits=20,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="value",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="HistoricalCertificate",
            fields=[
                ("id", models.UUIDField(db_index=True, default=uuid.uuid4, editable=False)),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="created"
                    ),
                ),
                (
                    "country",
                    models.CharField(
                        max_length=2,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z]{2}\\Z", "Give a two-letter country code, such as KR."
                            )
                        ],
                        verbose_name="country",
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="certificate")),
                ("number", models.CharField(max_length=100, verbose_name="number")),
                (
                    "valid_until",
                    models.DateField(blank=True, null=True, verbose_name="valid until"),
                ),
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
                "verbose_name": "historical certificate",
                "verbose_name_plural": "historical certificates",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalDeclaration",
            fields=[
                ("id", models.UUIDField(db_index=True, default=uuid.uuid4, editable=False)),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="created"
                    ),
                ),
                ("number", models.CharField(max_length=50, verbose_name="number")),
                (
                    "direction",
                    models.CharField(
                        choices=[("import", "Import"), ("export", "Export")],
                        max_length=6,
                        verbose_name="direction",
                    ),
                ),
                (
                    "country",
                    models.CharField(
                        max_length=2,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z]{2}\\Z", "Give a two-letter country code, such as KR."
                            )
                        ],
                        verbose_name="country",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("filed", "Filed"),
                            ("inspection", "Under inspection"),
                            ("cleared", "Cleared"),
                            ("rejected", "Rejected"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="draft",
                        max_length=12,
                        verbose_name="status",
                    ),
                ),
                (
                    "reference",
                    models.CharField(blank=True, max_length=50, verbose_name="customs reference"),
                ),
                ("note", models.CharField(blank=True, max_length=200, verbose_name="note")),
                (
                    "currency",
                    models.CharField(
                        max_length=3,
                        validators=[orgchart.money.validate_currency],
                        verbose_name="currency",
                    ),
                ),
                (
                    "total",
                    models.DecimalField(
                        decimal_places=4,
                        max_digits=20,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="value of the goods",
                    ),
                ),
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
                "verbose_name": "historical customs declaration",
                "verbose_name_plural": "historical customs declarations",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HsCode",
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
                    "code",
                    models.CharField(
                        max_length=12,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^([0-9]{2}){1,6}\\Z", "An HS code has 2, 4, 6, 8, 10 or 12 digits."
                            )
                        ],
                        verbose_name="HS code",
                    ),
                ),
                ("description", models.TextField(max_length=2000, verbose_name="description")),
            ],
            options={
                "verbose_name": "HS code",
                "verbose_name_plural": "HS codes",
                "ordering": ["code"],
            },
        ),
        migrations.CreateModel(
            name="Publication",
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
                ("title", models.CharField(max_length=200, verbose_name="title")),
                (
                    "address",
                    models.CharField(
                        blank=True,
                        help_text="A public page, PDF or table. Everyone in the company can see this address.",
                        max_length=500,
                        verbose_name="address",
                    ),
                ),
                (
                    "file",
                    models.CharField(
                        blank=True,
                        help_text="Or the name of a file in the company's regulation folder.",
                        max_length=200,
                        verbose_name="file",
                    ),
                ),
                (
                    "is_table",
                    models.BooleanField(
                        default=False,
                        help_text="Its rows are imported, and then checked against every shipment.",
                        verbose_name="is a table of regulations",
                    ),
                ),
                (
                    "hours_between",
                    models.PositiveSmallIntegerField(
                        default=24,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="hours between readings",
                    ),
                ),
                (
                    "read_at",
                    models.DateTimeField(
                        blank=True, editable=False, null=True, verbose_name="last read"
                    ),
                ),
                (
                    "tried_at",
                    models.DateTimeField(
                        blank=True, editable=False, null=True, verbose_name="last tried"
                    ),
                ),
                ("problem", models.TextField(blank=True, editable=False, verbose_name="problem")),
                ("text", models.TextField(blank=True, editable=False, verbose_name="text")),
            ],
            options={
                "verbose_name": "regulation source",
                "verbose_name_plural": "regulation sources",
                "ordering": ["title"],
            },
        ),
        migrations.CreateModel(
            name="Regulation",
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
                ("source", models.CharField(max_length=200, verbose_name="source")),
                ("as_of", models.DateField(verbose_name="as of")),
                (
                    "country",
                    models.CharField(
                        max_length=2,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z]{2}\\Z", "Give a two-letter country code, such as KR."
                            )
                        ],
                        verbose_name="country",
                    ),
                ),
                (
                    "direction",
                    models.CharField(
                        choices=[("import", "Import"), ("export", "Export")],
                        default="import",
                        max_length=6,
                        verbose_name="direction",
                    ),
                ),
                (
                    "hs_code",
                    models.CharField(
                        help_text="It covers every code that starts with these digits.",
                        max_length=12,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^([0-9]{2}){1,6}\\Z", "An HS code has 2, 4, 6, 8, 10 or 12 digits."
                            )
                        ],
                        verbose_name="HS code",
                    ),
                ),
                ("certificate", models.CharField(max_length=200, verbose_name="certificate")),
                (
                    "authority",
                    models.CharField(blank=True, max_length=200, verbose_name="authority"),
                ),
                (
                    "is_required",
                    models.BooleanField(
                        default=True,
                        help_text="Clear it to record an exemption or a repeal.",
                        verbose_name="required",
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=1000, verbose_name="note")),
            ],
            options={
                "verbose_name": "regulation",
                "verbose_name_plural": "regulations",
                "ordering": ["country", "hs_code", "-as_of"],
            },
        ),
    ]
