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

    dependencies = [
        ("base", "0001_extensions"),
    ]

    operations = [
        migrations.CreateModel(
            name="CompanyProfile",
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
                ("bank_name", models.CharField(blank=True, max_length=200, verbose_name="bank")),
                (
                    "account_holder",
                    models.CharField(blank=True, max_length=200, verbose_name="account holder"),
                ),
                (
                    "account_number",
                    models.CharField(
                        blank=True, max_length=50, verbose_name="account number or IBAN"
                    ),
                ),
                (
                    "swift_code",
                    models.CharField(
                        blank=True,
                        max_length=11,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z0-9]{4}[A-Z]{2}[A-Z0-9]{2}([A-Z0-9]{3})?$",
                                "A SWIFT code has 8 or 11 capitals and digits.",
                            )
                        ],
                        verbose_name="SWIFT code",
                    ),
                ),
                (
                    "legal_name",
                    models.CharField(blank=True, max_length=200, verbose_name="legal name"),
                ),
                ("address", models.CharField(blank=True, max_length=300, verbose_name="address")),
                ("country", models.CharField(blank=True, max_length=100, verbose_name="country")),
                ("phone", models.CharField(blank=True, max_length=50, verbose_name="phone")),
                ("tax_id", models.CharField(blank=True, max_length=50, verbose_name="tax number")),
                (
                    "sender",
                    models.EmailField(
                        blank=True,
                        help_text="Empty: the installation's address.",
                        max_length=254,
                        verbose_name="sender of mail",
                    ),
                ),
                (
                    "reply_to",
                    models.EmailField(blank=True, max_length=254, verbose_name="replies go to"),
                ),
                (
                    "vat_rate",
                    models.DecimalField(
                        decimal_places=4,
                        default=Decimal("0"),
                        max_digits=5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="VAT rate for customers in the same country",
                    ),
                ),
            ],
            options={
                "verbose_name": "company profile",
                "verbose_name_plural": "company profile",
            },
        ),
        migrations.CreateModel(
            name="Contact",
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
                ("name", models.CharField(blank=True, max_length=200, verbose_name="name")),
                ("email", models.EmailField(max_length=254, verbose_name="email")),
                (
                    "is_copied",
                    models.BooleanField(default=True, verbose_name="gets a copy of every mail"),
                ),
            ],
            options={
                "verbose_name": "contact",
                "verbose_name_plural": "contacts",
                "ordering": ["created_at", "email"],
            },
        ),
        migrations.CreateModel(
            name="ExchangeRate",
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
                    "base",
                    models.CharField(
                        max_length=3,
                        validators=[orgchart.money.validate_currency],
                        verbose_name="from currency",
                    ),
                ),
                (
                    "units",
                    models.PositiveIntegerField(
                        default=1,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="units",
                    ),
                ),
                (
                    "quote",
                    models.CharField(
                        max_length=3,
                        validators=[orgchart.money.validate_currency],
                        verbose_name="to currency",
                    ),
                ),
                (
                    "value",
                    models.DecimalField(
                        decimal_places=12,
                        help_text="What that many units of the first currency cost in the second.",
                        max_digits=24,
                        validators=[django.core.validators.MinValueValidator(Decimal("1E-12"))],
                        verbose_name="rate",
                    ),
                ),
                (
                    "date",
                    models.DateField(default=django.utils.timezone.localdate, verbose_name="date"),
                ),
                ("source", models.CharField(blank=True, max_length=100, verbose_name="source")),
            ],
            options={
                "verbose_name": "exchange rate",
                "verbose_name_plural": "exchange rates",
                "ordering": ["-date", "base", "quote"],
            },
        ),
        migrations.CreateModel(
            name="HistoricalCompanyProfile",
            fields=[
                ("id", models.UUIDField(db_index=True, default=uuid.uuid4, editable=False)),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="created"
                    ),
                ),
                ("bank_name", models.CharField(blank=True, max_length=200, verbose_name="bank")),
                (
                    "account_holder",
                    models.CharField(blank=True, max_length=200, verbose_name="account holder"),
                ),
                (
                    "account_number",
                    models.CharField(
                        blank=True, max_length=50, verbose_name="account number or IBAN"
                    ),
                ),
                (
                    "swift_code",
                    models.CharField(
                        blank=True,
                        max_length=11,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z0-9]{4}[A-Z]{2}[A-Z0-9]{2}([A-Z0-9]{3})?$",
                                "A SWIFT code has 8 or 11 capitals and digits.",
                            )
                        ],
                        verbose_name="SWIFT code",
                    ),
                ),
                (
                    "legal_name",
                    models.CharField(blank=True, max_length=200, verbose_name="legal name"),
                ),
                ("address", models.CharField(blank=True, max_length=300, verbose_name="address")),
                ("country", models.CharField(blank=True, max_length=100, verbose_name="country")),
                ("phone", models.CharField(blank=True, max_length=50, verbose_name="phone")),
                ("tax_id", models.CharField(blank=True, max_length=50, verbose_name="tax number")),
                (
                    "sender",
                    models.EmailField(
                        blank=True,
                        help_text="Empty: the installation's address.",
                        max_length=254,
                        verbose_name="sender of mail",
                    ),
                ),
                (
                    "reply_to",
                    models.EmailField(blank=True, max_length=254, verbose_name="replies go to"),
                ),
                (
                    "vat_rate",
                    models.DecimalField(
                        decimal_places=4,
                        default=Decimal("0"),
                        max_digits=5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="VAT rate for customers in the same country",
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
                "verbose_name": "historical company profile",
                "verbose_name_plural": "historical company profile",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalContact",
            fields=[
                ("id", models.UUIDField(db_index=True, default=uuid.uuid4, editable=False)),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="created"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=200, verbose_name="name")),
                ("email", models.EmailField(max_length=254, verbose_name="email")),
                (
                    "is_copied",
                    models.BooleanField(default=True, verbose_name="gets a copy of every mail"),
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
                "verbose_name": "historical contact",
                "verbose_name_plural": "historical contacts",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalExchangeRate",
            fields=[
                ("id", models.UUIDField(db_index=True, default=uuid.uuid4, editable=False)),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="created"
                    ),
                ),
                (
                    "base",
                    models.CharField(
                        max_length=3,
                        validators=[orgchart.money.validate_currency],
                        verbose_name="from currency",
                    ),
                ),
                (
                    "units",
                    models.PositiveIntegerField(
                        default=1,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="units",
                    ),
                ),
                (
                    "quote",
                    models.CharField(
                        max_length=3,
                        validators=[orgchart.money.validate_currency],
                        verbose_name="to currency",
                    ),
                ),
                (
                    "value",
                    models.DecimalField(
                        decimal_places=12,
                        help_text="What that many units of the first currency cost in the second.",
                        max_digits=24,
                        validators=[django.core.validators.MinValueValidator(Decimal("1E-12"))],
                        verbose_name="rate",
                    ),
                ),
                (
                    "date",
                    models.DateField(default=django.utils.timezone.localdate, verbose_name="date"),
                ),
                ("source", models.CharField(blank=True, max_length=100, verbose_name="source")),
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
                "verbose_name": "historical exchange rate",
                "verbose_name_plural": "historical exchange rates",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalPartner",
            fields=[
                ("id", models.UUIDField(db_index=True, default=uuid.uuid4, editable=False)),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="created"
                    ),
                ),
                ("bank_name", models.CharField(blank=True, max_length=200, verbose_name="bank")),
                (
                    "account_holder",
                    models.CharField(blank=True, max_length=200, verbose_name="account holder"),
                ),
                (
                    "account_number",
                    models.CharField(
                        blank=True, max_length=50, verbose_name="account number or IBAN"
                    ),
                ),
                (
                    "swift_code",
                    models.CharField(
                        blank=True,
                        max_length=11,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z0-9]{4}[A-Z]{2}[A-Z0-9]{2}([A-Z0-9]{3})?$",
                                "A SWIFT code has 8 or 11 capitals and digits.",
                            )
                        ],
                        verbose_name="SWIFT code",
                    ),
                ),
                ("code", models.CharField(blank=True, max_length=50, verbose_name="code")),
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
                ("is_customer", models.BooleanField(default=False, verbose_name="customer")),
                ("is_supplier", models.BooleanField(default=False, verbose_name="supplier")),
                ("is_forwarder", models.BooleanField(default=False, verbose_name="forwarder")),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email")),
                (
                    "contact_name",
                    models.CharField(blank=True, max_length=200, verbose_name="contact"),
                ),
                ("phone", models.CharField(blank=True, max_length=50, verbose_name="phone")),
                ("address", models.CharField(blank=True, max_length=300, verbose_name="address")),
                ("city", models.CharField(blank=True, max_length=100, verbose_name="city")),
                ("country", models.CharField(blank=True, max_length=100, verbose_name="country")),
                (
                    "language",
                    models.CharField(
                        choices=[("en", "English"), ("ko", "한국어")],
                        default="en",
                        max_length=8,
                        verbose_name="language of mail",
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
                    "payment_terms",
                    models.CharField(blank=True, max_length=100, verbose_name="payment terms"),
                ),
                ("tax_id", models.CharField(blank=True, max_length=50, verbose_name="tax number")),
                ("notes", models.TextField(blank=True, verbose_name="notes")),
                (
                    "limit_override",
                    models.DecimalField(
                        blank=True,
                        decimal_places=4,
                        max_digits=20,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="limit set by a manager",
                    ),
                ),
                (
                    "limit_reason",
                    models.CharField(blank=True, max_length=300, verbose_name="why that limit"),
                ),
                (
                    "settled_trades",
                    models.PositiveIntegerField(
                        default=0, editable=False, verbose_name="settled trades"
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
                "verbose_name": "historical partner",
                "verbose_name_plural": "historical partners",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalProduct",
            fields=[
                ("id", models.UUIDField(db_index=True, default=uuid.uuid4, editable=False)),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="created"
                    ),
                ),
                ("code", models.CharField(blank=True, max_length=50, verbose_name="code")),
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
                ("category", models.CharField(blank=True, max_length=100, verbose_name="category")),
                ("unit", models.CharField(blank=True, max_length=50, verbose_name="unit")),
                (
                    "unit_price",
                    models.DecimalField(
                        blank=True,
                        decimal_places=4,
                        max_digits=20,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="list price",
                    ),
                ),
                (
                    "unit_cost",
                    models.DecimalField(
                        blank=True,
                        decimal_places=4,
                        max_digits=20,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="purchase price",
                    ),
                ),
                (
                    "stock",
                    models.DecimalField(
                        decimal_places=3, default=Decimal("0"), max_digits=15, verbose_name="stock"
                    ),
                ),
                (
                    "on_order",
                    models.DecimalField(
                        decimal_places=3,
                        default=Decimal("0"),
                        max_digits=15,
                        verbose_name="on order outside Staffroom",
                    ),
                ),
                (
                    "reorder_level",
                    models.DecimalField(
                        decimal_places=3,
                        default=Decimal("0"),
                        max_digits=15,
                        verbose_name="reorder level",
                    ),
                ),
                (
                    "is_discontinued",
                    models.BooleanField(default=False, verbose_name="discontinued"),
                ),
                ("hs_code", models.CharField(blank=True, max_length=12, verbose_name="HS code")),
                (
                    "unit_weight_kg",
                    models.DecimalField(
                        blank=True,
                        decimal_places=3,
                        max_digits=15,
                        null=True,
                        verbose_name="weight of a unit, kg",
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
                "verbose_name": "historical product",
                "verbose_name_plural": "historical products",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Numbering",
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
                ("kind", models.CharField(max_length=100, verbose_name="document")),
                ("prefix", models.CharField(blank=True, max_length=20, verbose_name="prefix")),
                ("last", models.PositiveIntegerField(default=0, verbose_name="last number")),
            ],
            options={
                "verbose_name": "document numbering",
                "verbose_name_plural": "document numbering",
            },
        ),
        migrations.CreateModel(
            name="Partner",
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
                ("bank_name", models.CharField(blank=True, max_length=200, verbose_name="bank")),
                (
                    "account_holder",
                    models.CharField(blank=True, max_length=200, verbose_name="account holder"),
                ),
                (
                    "account_number",
                    models.CharField(
                        blank=True, max_length=50, verbose_name="account number or IBAN"
                    ),
                ),
                (
                    "swift_code",
                    models.CharField(
                        blank=True,
                        max_length=11,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z0-9]{4}[A-Z]{2}[A-Z0-9]{2}([A-Z0-9]{3})?$",
                                "A SWIFT code has 8 or 11 capitals and digits.",
                            )
                        ],
                        verbose_name="SWIFT code",
                    ),
                ),
                ("code", models.CharField(blank=True, max_length=50, verbose_name="code")),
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
                ("is_customer", models.BooleanField(default=False, verbose_name="customer")),
                ("is_supplier", models.BooleanField(default=False, verbose_name="supplier")),
                ("is_forwarder", models.BooleanField(default=False, verbose_name="forwarder")),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email")),
                (
                    "contact_name",
                    models.CharField(blank=True, max_length=200, verbose_name="contact"),
                ),
                ("phone", models.CharField(blank=True, max_length=50, verbose_name="phone")),
                ("address", models.CharField(blank=True, max_length=300, verbose_name="address")),
                ("city", models.CharField(blank=True, max_length=100, verbose_name="city")),
                ("country", models.CharField(blank=True, max_length=100, verbose_name="country")),
                (
                    "language",
                    models.CharField(
                        choices=[("en", "English"), ("ko", "한국어")],
                        default="en",
                        max_length=8,
                        verbose_name="language of mail",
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
                    "payment_terms",
                    models.CharField(blank=True, max_length=100, verbose_name="payment terms"),
                ),
                ("tax_id", models.CharField(blank=True, max_length=50, verbose_name="tax number")),
                ("notes", models.TextField(blank=True, verbose_name="notes")),
                (
                    "limit_override",
                    models.DecimalField(
                        blank=True,
                        decimal_places=4,
                        max_digits=20,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="limit set by a manager",
                    ),
                ),
                (
                    "limit_reason",
                    models.CharField(blank=True, max_length=300, verbose_name="why that limit"),
                ),
                (
                    "settled_trades",
                    models.PositiveIntegerField(
                        default=0, editable=False, verbose_name="settled trades"
                    ),
                ),
            ],
            options={
                "verbose_name": "partner",
                "verbose_name_plural": "partners",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Product",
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
                ("code", models.CharField(blank=True, max_length=50, verbose_name="code")),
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
                ("category", models.CharField(blank=True, max_length=100, verbose_name="category")),
                ("unit", models.CharField(blank=True, max_length=50, verbose_name="unit")),
                (
                    "unit_price",
                    models.DecimalField(
                        blank=True,
                        decimal_places=4,
                        max_digits=20,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="list price",
                    ),
                ),
                (
                    "unit_cost",
                    models.DecimalField(
                        blank=True,
                        decimal_places=4,
                        max_digits=20,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="purchase price",
                    ),
                ),
                (
                    "stock",
                    models.DecimalField(
                        decimal_places=3, default=Decimal("0"), max_digits=15, verbose_name="stock"
                    ),
                ),
                (
                    "on_order",
                    models.DecimalField(
                        decimal_places=3,
                        default=Decimal("0"),
                        max_digits=15,
                        verbose_name="on order outside Staffroom",
                    ),
                ),
                (
                    "reorder_level",
                    models.DecimalField(
                        decimal_places=3,
                        default=Decimal("0"),
                        max_digits=15,
                        verbose_name="reorder level",
                    ),
                ),
                (
                    "is_discontinued",
                    models.BooleanField(default=False, verbose_name="discontinued"),
                ),
                ("hs_code", models.CharField(blank=True, max_length=12, verbose_name="HS code")),
                (
                    "unit_weight_kg",
                    models.DecimalField(
                        blank=True,
                        decimal_places=3,
                        max_digits=15,
                        null=True,
                        verbose_name="weight of a unit, kg",
                    ),
                ),
            ],
            options={
                "verbose_name": "product",
                "verbose_name_plural": "products",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="PublishedRate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "base",
                    models.CharField(
                        max_length=3,
                        validators=[orgchart.money.validate_currency],
                        verbose_name="from currency",
                    ),
                ),
                (
                    "units",
                    models.PositiveIntegerField(
                        default=1,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="units",
                    ),
                ),
                (
                    "quote",
                    models.CharField(
                        max_length=3,
                        validators=[orgchart.money.validate_currency],
                        verbose_name="to currency",
                    ),
                ),
                (
                    "value",
                    models.DecimalField(
                        decimal_places=12,
                        help_text="What that many units of the first currency cost in the second.",
                        max_digits=24,
                        validators=[django.core.validators.MinValueValidator(Decimal("1E-12"))],
                        verbose_name="rate",
                    ),
                ),
                (
                    "date",
                    models.DateField(default=django.utils.timezone.localdate, verbose_name="date"),
                ),
                ("source", models.CharField(blank=True, max_length=100, verbose_name="source")),
                (
                    "fetched_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
            ],
        ),
    ]
