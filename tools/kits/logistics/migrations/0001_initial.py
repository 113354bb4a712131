import uuid
from decimal import Decimal

import django.contrib.postgres.fields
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
            name="ForwarderBid",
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
                    "amount",
                    models.DecimalField(
                        blank=True,
                        decimal_places=4,
                        max_digits=20,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="amount",
                    ),
                ),
                (
                    "currency",
                    models.CharField(
                        blank=True,
                        max_length=3,
                        validators=[orgchart.money.validate_currency],
                        verbose_name="currency",
                    ),
                ),
                (
                    "transit_days",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="transit days"
                    ),
                ),
                (
                    "valid_until",
                    models.DateField(blank=True, null=True, verbose_name="valid until"),
                ),
            ],
            options={
                "verbose_name": "forwarder's bid",
                "verbose_name_plural": "forwarders' bids",
                "ordering": ["created_at"],
            },
        ),
        migrations.CreateModel(
            name="FreightRate",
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
                ("carrier", models.CharField(blank=True, max_length=200, verbose_name="carrier")),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("sea", "Sea"),
                            ("air", "Air"),
                            ("road", "Road"),
                            ("rail", "Rail"),
                        ],
                        default="sea",
                        max_length=4,
                        verbose_name="mode",
                    ),
                ),
                (
                    "basis",
                    models.CharField(
                        choices=[
                            ("kg", "Kilogram"),
                            ("cbm", "Cubic metre"),
                            ("wm", "Tonne or cubic metre, whichever is more"),
                            ("20ft", "20-foot container"),
                            ("40ft", "40-foot container"),
                            ("40hc", "40-foot high cube"),
                        ],
                        max_length=4,
                        verbose_name="priced per",
                    ),
                ),
                (
                    "price",
                    models.DecimalField(
                        decimal_places=4,
                        max_digits=20,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="price",
                    ),
                ),
                (
                    "minimum",
                    models.DecimalField(
                        decimal_places=4,
                        default=Decimal("0"),
                        max_digits=20,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="minimum charge",
                    ),
                ),
                (
                    "currency",
                    models.CharField(
                        max_length=3,
                        validators=[orgchart.money.validate_currency],
                        verbose_name="currency",
                    ),
                ),
                (
                    "transit_days",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="transit days"
                    ),
                ),
                (
                    "valid_until",
                    models.DateField(blank=True, null=True, verbose_name="valid until"),
                ),
            ],
            options={
                "verbose_name": "freight rate",
                "verbose_name_plural": "freight rates",
                "ordering": ["-as_of"],
            },
        ),
        migrations.CreateModel(
            name="HistoricalForwarderBid",
            fields=[
                ("id", models.UUIDField(db_index=True, default=uuid.uuid4, editable=False)),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="created"
                    ),
                ),
                (
                    "amount",
                    models.DecimalField(
                        blank=True,
                        decimal_places=4,
                        max_digits=20,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="amount",
                    ),
                ),
                (
                    "currency",
                    models.CharField(
                        blank=True,
                        max_length=3,
                        validators=[orgchart.money.validate_currency],
                        verbose_name="currency",
                    ),
                ),
                (
                    "transit_days",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="transit days"
                    ),
                ),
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
                "verbose_name": "historical forwarder's bid",
                "verbose_name_plural": "historical forwarders' bids",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalShipment",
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
                    "status",
                    models.CharField(
                        choices=[
                            ("planned", "Planned"),
                            ("dispatched", "On its way"),
                            ("delivered", "Delivered"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="planned",
                        max_length=12,
                        verbose_name="status",
                    ),
                ),
                (
                    "date",
                    models.DateField(default=django.utils.timezone.localdate, verbose_name="date"),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("sea", "Sea"),
                            ("air", "Air"),
                            ("road", "Road"),
                            ("rail", "Rail"),
                        ],
                        default="sea",
                        max_length=4,
                        verbose_name="mode",
                    ),
                ),
                (
                    "freight",
                    models.DecimalField(
                        blank=True,
                        decimal_places=4,
                        max_digits=20,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="freight",
                    ),
                ),
                (
                    "freight_currency",
                    models.CharField(
                        blank=True,
                        max_length=3,
                        validators=[orgchart.money.validate_currency],
                        verbose_name="freight currency",
                    ),
                ),
                (
                    "bl_number",
                    models.CharField(
                        blank=True, max_length=50, verbose_name="B/L or waybill number"
                    ),
                ),
                (
                    "containers",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=11),
                        blank=True,
                        default=list,
                        size=None,
                        verbose_name="containers",
                    ),
                ),
                (
                    "gross_weight_kg",
                    models.DecimalField(
                        blank=True,
                        decimal_places=3,
                        max_digits=15,
                        null=True,
                        verbose_name="gross weight, kg",
                    ),
                ),
                (
                    "volume_cbm",
                    models.DecimalField(
                        blank=True,
                        decimal_places=3,
                        max_digits=15,
                        null=True,
                        verbose_name="volume, m³",
                    ),
                ),
                (
                    "packages",
                    models.PositiveIntegerField(blank=True, null=True, verbose_name="packages"),
                ),
                (
                    "promised_on",
                    models.DateField(blank=True, null=True, verbose_name="arrival promised for"),
                ),
                (
                    "dispatched_on",
                    models.DateField(blank=True, null=True, verbose_name="dispatched on"),
                ),
                (
                    "delivered_on",
                    models.DateField(blank=True, null=True, verbose_name="delivered on"),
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
                "verbose_name": "historical shipment",
                "verbose_name_plural": "historical shipments",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Port",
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
                    "locode",
                    models.CharField(
                        max_length=5,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z]{2}[A-Z0-9]{3}\\Z",
                                "A UN/LOCODE has five characters, such as KRPUS.",
                            )
                        ],
                        verbose_name="UN/LOCODE",
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="name")),
                (
                    "aliases",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=200),
                        blank=True,
                        default=list,
                        size=None,
                        verbose_name="other names",
                    ),
                ),
                (
                    "latitude",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(-90),
                            django.core.validators.MaxValueValidator(90),
                        ],
                        verbose_name="latitude",
                    ),
                ),
                (
                    "longitude",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(-180),
                            django.core.validators.MaxValueValidator(180),
                        ],
                        verbose_name="longitude",
                    ),
                ),
            ],
            options={
                "verbose_name": "port",
                "verbose_name_plural": "ports",
                "ordering": ["locode"],
            },
        ),
        migrations.CreateModel(
            name="Shipment",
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
                    "status",
                    models.CharField(
                        choices=[
                            ("planned", "Planned"),
                            ("dispatched", "On its way"),
                            ("delivered", "Delivered"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="planned",
                        max_length=12,
                        verbose_name="status",
                    ),
                ),
                (
                    "date",
                    models.DateField(default=django.utils.timezone.localdate, verbose_name="date"),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("sea", "Sea"),
                            ("air", "Air"),
                            ("road", "Road"),
                            ("rail", "Rail"),
                        ],
                        default="sea",
                        max_length=4,
                        verbose_name="mode",
                    ),
                ),
                (
                    "freight",
                    models.DecimalField(
                        blank=True,
                        decimal_places=4,
                        max_digits=20,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="freight",
                    ),
                ),
                (
                    "freight_currency",
                    models.CharField(
                        blank=True,
                        max_length=3,
                        validators=[orgchart.money.validate_currency],
                        verbose_name="freight currency",
                    ),
                ),
                (
                    "bl_number",
                    models.CharField(
                        blank=True, max_length=50, verbose_name="B/L or waybill number"
                    ),
                ),
                (
                    "containers",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=11),
                        blank=True,
                        default=list,
                        size=None,
                        verbose_name="containers",
                    ),
                ),
                (
                    "gross_weight_kg",
                    models.DecimalField(
                        blank=True,
                        decimal_places=3,
                        max_digits=15,
                        null=True,
                        verbose_name="gross weight, kg",
                    ),
                ),
                (
                    "volume_cbm",
                    models.DecimalField(
                        blank=True,
                        decimal_places=3,
                        max_digits=15,
                        null=True,
                        verbose_name="volume, m³",
                    ),
                ),
                (
                    "packages",
                    models.PositiveIntegerField(blank=True, null=True, verbose_name="packages"),
                ),
                (
                    "promised_on",
                    models.DateField(blank=True, null=True, verbose_name="arrival promised for"),
                ),
                (
                    "dispatched_on",
                    models.DateField(blank=True, null=True, verbose_name="dispatched on"),
                ),
                (
                    "delivered_on",
                    models.DateField(blank=True, null=True, verbose_name="delivered on"),
                ),
            ],
            options={
                "verbose_name": "shipment",
                "verbose_name_plural": "shipments",
                "ordering": ["-date", "-created_at"],
            },
        ),
        migrations.CreateModel(
            name="ShipmentLine",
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
                    "quantity",
                    models.DecimalField(
                        decimal_places=3,
                        max_digits=15,
                        validators=[django.core.validators.MinValueValidator(Decimal("0.001"))],
                        verbose_name="quantity",
                    ),
                ),
            ],
            options={
                "ordering": ["order_line__position", "created_at"],
            },
        ),
        migrations.CreateModel(
            name="TrackingEvent",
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
                    "date",
                    models.DateField(default=django.utils.timezone.localdate, verbose_name="date"),
                ),
                ("location", models.CharField(blank=True, max_length=220, verbose_name="place")),
                ("description", models.CharField(max_length=200, verbose_name="event")),
            ],
            options={
                "verbose_name": "tracking event",
                "verbose_name_plural": "tracking events",
                "ordering": ["date", "created_at"],
            },
        ),
    ]
