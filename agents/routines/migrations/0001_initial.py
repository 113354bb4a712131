import datetime
import uuid

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import simple_history.models
from django.conf import settings
from django.db import migrations, models

import tools.events


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("agents", "0001_initial"),
        ("orgchart", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="HistoricalRoutine",
            fields=[
                ("id", models.UUIDField(db_index=True, default=uuid.uuid4, editable=False)),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="created"
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="name")),
                ("is_active", models.BooleanField(default=True, verbose_name="switched on")),
                (
                    "event",
                    models.CharField(
                        blank=True,
                        choices=tools.events.choices,
                        max_length=64,
                        verbose_name="on the event",
                    ),
                ),
                (
                    "schedule",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("daily", "Every day"),
                            ("weekdays", "Monday to Friday"),
                            ("weekly", "Every week"),
                            ("monthly", "Every month"),
                        ],
                        max_length=8,
                        verbose_name="on the schedule",
                    ),
                ),
                (
                    "at",
                    models.TimeField(
                        default=datetime.time(9, 0),
                        help_text="In the company's time zone.",
                        verbose_name="at",
                    ),
                ),
                (
                    "day",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="Of the week (1 is Monday) or of the month.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(31),
                        ],
                        verbose_name="day",
                    ),
                ),
                ("playbook", models.CharField(blank=True, max_length=100, verbose_name="playbook")),
                (
                    "request",
                    models.TextField(
                        blank=True,
                        help_text="The CEO agent plans it each time, and is told nothing of the event.",
                        max_length=4000,
                        verbose_name="or a request in words",
                    ),
                ),
                (
                    "steps",
                    models.JSONField(
                        blank=True,
                        help_text="Steps as JSON. ${event.partner} in an argument is a value of the event.",
                        null=True,
                        verbose_name="or a plan",
                    ),
                ),
                (
                    "armed_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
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
                (
                    "accountable",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        help_text="It can do and see only what they may.",
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="orgchart.employee",
                        verbose_name="accountable person",
                    ),
                ),
                (
                    "history_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tenant",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="orgchart.tenant",
                    ),
                ),
            ],
            options={
                "verbose_name": "historical routine",
                "verbose_name_plural": "historical routines",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Routine",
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
                ("name", models.CharField(max_length=200, verbose_name="name")),
                ("is_active", models.BooleanField(default=True, verbose_name="switched on")),
                (
                    "event",
                    models.CharField(
                        blank=True,
                        choices=tools.events.choices,
                        max_length=64,
                        verbose_name="on the event",
                    ),
                ),
                (
                    "schedule",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("daily", "Every day"),
                            ("weekdays", "Monday to Friday"),
                            ("weekly", "Every week"),
                            ("monthly", "Every month"),
                        ],
                        max_length=8,
                        verbose_name="on the schedule",
                    ),
                ),
                (
                    "at",
                    models.TimeField(
                        default=datetime.time(9, 0),
                        help_text="In the company's time zone.",
                        verbose_name="at",
                    ),
                ),
                (
                    "day",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="Of the week (1 is Monday) or of the month.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(31),
                        ],
                        verbose_name="day",
                    ),
                ),
                ("playbook", models.CharField(blank=True, max_length=100, verbose_name="playbook")),
                (
                    "request",
                    models.TextField(
                        blank=True,
                        help_text="The CEO agent plans it each time, and is told nothing of the event.",
                        max_length=4000,
                        verbose_name="or a request in words",
                    ),
                ),
                (
                    "steps",
                    models.JSONField(
                        blank=True,
                        help_text="Steps as JSON. ${event.partner} in an argument is a value of the event.",
                        null=True,
                        verbose_name="or a plan",
                    ),
                ),
                (
                    "armed_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                (
                    "accountable",
                    models.ForeignKey(
                        help_text="It can do and see only what they may.",
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="routines",
                        to="orgchart.employee",
                        verbose_name="accountable person",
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
                "verbose_name": "routine",
                "verbose_name_plural": "routines",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Firing",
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
                ("key", models.CharField(max_length=200)),
                ("data", models.JSONField(default=dict)),
                (
                    "cause",
                    models.UUIDField(help_text="The run whose action was the event.", null=True),
                ),
                (
                    "problem",
                    models.TextField(
                        blank=True, help_text="Why no run was started.", verbose_name="problem"
                    ),
                ),
                (
                    "accountable",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="orgchart.employee",
                    ),
                ),
                (
                    "run",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="firing",
                        to="agents.run",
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
                    "routine",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="firings",
                        to="routines.routine",
                    ),
                ),
            ],
            options={
                "verbose_name": "firing",
                "verbose_name_plural": "firings",
                "ordering": ["-created_at"],
                "indexes": [
                    models.Index(
                        condition=models.Q(("problem", ""), ("run", None)),
                        fields=["created_at"],
                        name="waiting_firings",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("routine", "key"), name="fires_once")
                ],
            },
        ),
    ]
