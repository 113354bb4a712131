import uuid

import django.contrib.postgres.fields
import django.core.validators
import django.utils.timezone
import simple_history.models
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Advice",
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
                ("kind", models.CharField(max_length=100, verbose_name="record type")),
                ("record", models.UUIDField()),
                ("key", models.CharField(max_length=200)),
                ("label", models.TextField(verbose_name="advice")),
                ("rank", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("taken_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "verbose_name": "advice",
                "verbose_name_plural": "advice",
            },
        ),
        migrations.CreateModel(
            name="CompanyPlaybook",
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
                        help_text="With the name of a kit's playbook, it takes that one's place.",
                        max_length=50,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z][a-z0-9_]*\\Z", "Use lower-case letters, digits and _ alone."
                            )
                        ],
                        verbose_name="name",
                    ),
                ),
                (
                    "definition",
                    models.TextField(
                        validators=[django.core.validators.MaxLengthValidator(20000)],
                        verbose_name="definition",
                    ),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
            ],
            options={
                "verbose_name": "playbook",
                "verbose_name_plural": "playbooks",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="HistoricalCompanyPlaybook",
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
                        help_text="With the name of a kit's playbook, it takes that one's place.",
                        max_length=50,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z][a-z0-9_]*\\Z", "Use lower-case letters, digits and _ alone."
                            )
                        ],
                        verbose_name="name",
                    ),
                ),
                (
                    "definition",
                    models.TextField(
                        validators=[django.core.validators.MaxLengthValidator(20000)],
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
                "verbose_name": "historical playbook",
                "verbose_name_plural": "historical playbooks",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="ModelCall",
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
                    "purpose",
                    models.CharField(
                        choices=[
                            ("pick", "Picking a playbook"),
                            ("plan", "Planning freely"),
                            ("step", "Working out a step"),
                            ("test", "Testing the connection"),
                            ("other", "Other"),
                        ],
                        max_length=8,
                        verbose_name="purpose",
                    ),
                ),
                ("model", models.CharField(max_length=200, verbose_name="model")),
                ("input", models.JSONField(verbose_name="input")),
                ("output", models.JSONField(blank=True, null=True, verbose_name="output")),
                ("error", models.TextField(blank=True, verbose_name="error")),
                (
                    "input_tokens",
                    models.PositiveIntegerField(default=0, verbose_name="input tokens"),
                ),
                (
                    "output_tokens",
                    models.PositiveIntegerField(default=0, verbose_name="output tokens"),
                ),
                (
                    "is_estimated",
                    models.BooleanField(
                        default=False,
                        help_text="The endpoint reported no usage.",
                        verbose_name="estimated",
                    ),
                ),
                (
                    "cost",
                    models.DecimalField(
                        decimal_places=6, default=0, max_digits=16, verbose_name="cost in USD"
                    ),
                ),
                ("seconds", models.FloatField(default=0, verbose_name="seconds")),
            ],
            options={
                "verbose_name": "model call",
                "verbose_name_plural": "model calls",
                "ordering": ["-created_at"],
            },
        ),
        migrations.CreateModel(
            name="Plan",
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
                ("version", models.PositiveSmallIntegerField()),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("playbook", "A playbook"),
                            ("model", "A model's free plan"),
                            ("api", "Sent through the API"),
                            ("advice", "Advice that a person took"),
                        ],
                        max_length=8,
                        verbose_name="source",
                    ),
                ),
                ("playbook", models.CharField(blank=True, max_length=100, verbose_name="playbook")),
                ("slots", models.JSONField(default=dict)),
                (
                    "model",
                    models.CharField(
                        blank=True, help_text="Empty: no model took part.", max_length=200
                    ),
                ),
                (
                    "evidence",
                    models.JSONField(default=list, help_text="What it rests on, such as memories."),
                ),
            ],
            options={
                "ordering": ["version"],
            },
        ),
        migrations.CreateModel(
            name="Run",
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
                ("conversation", models.UUIDField(db_index=True, default=uuid.uuid4)),
                ("text", models.TextField(blank=True, verbose_name="request")),
                ("language", models.CharField(max_length=8)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("request", "A request"),
                            ("routine", "A routine"),
                            ("handover", "Another department"),
                        ],
                        default="request",
                        max_length=8,
                        verbose_name="origin",
                    ),
                ),
                ("depth", models.PositiveSmallIntegerField(default=0)),
                (
                    "event",
                    models.JSONField(
                        default=dict, help_text="The data that its routine fired with."
                    ),
                ),
                ("hold", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("planning", "Planning"),
                            ("held", "Ready to start"),
                            ("running", "Running"),
                            ("waiting_approval", "Waiting for approval"),
                            ("waiting_task", "Waiting for a task"),
                            ("needs_input", "Needs your answer"),
                            ("escalated", "Escalated"),
                            ("succeeded", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="planning",
                        max_length=16,
                        verbose_name="status",
                    ),
                ),
                ("understood", models.TextField(blank=True, verbose_name="understood as")),
                ("answer", models.TextField(blank=True, verbose_name="answer")),
                ("question", models.TextField(blank=True, verbose_name="question")),
                (
                    "asking",
                    models.JSONField(default=dict, help_text="The open `Ask`, with its options."),
                ),
                (
                    "notes",
                    models.JSONField(
                        default=list, help_text="Replies, refusals and failures, in order."
                    ),
                ),
                (
                    "choices",
                    models.JSONField(
                        default=dict, help_text="Answers to “which one?”: description to id."
                    ),
                ),
                ("failures", models.PositiveSmallIntegerField(default=0, help_text="In a row.")),
                (
                    "finished_at",
                    models.DateTimeField(blank=True, null=True, verbose_name="finished"),
                ),
                (
                    "wake_at",
                    models.DateTimeField(help_text="Null while it waits for someone.", null=True),
                ),
                ("lease", models.UUIDField(null=True)),
                ("lease_until", models.DateTimeField(null=True)),
            ],
            options={
                "verbose_name": "run",
                "verbose_name_plural": "runs",
                "ordering": ["-created_at"],
            },
        ),
        migrations.CreateModel(
            name="Step",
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
                    "position",
                    models.PositiveSmallIntegerField(
                        help_text="From 1, across the plan's versions."
                    ),
                ),
                ("goal", models.TextField(blank=True)),
                ("tool", models.CharField(max_length=64)),
                (
                    "helpers",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=64),
                        default=list,
                        help_text="Reads that may fill its gaps.",
                        size=None,
                    ),
                ),
                ("tag", models.CharField(max_length=10)),
                ("reversible", models.BooleanField()),
                ("args", models.JSONField(help_text="As planned, with references.")),
                ("for_each", models.JSONField(null=True)),
                ("when", models.TextField(blank=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "To do"),
                            ("thinking", "Working it out"),
                            ("waiting_approval", "Waiting for approval"),
                            ("waiting_task", "Waiting for a task"),
                            ("sending", "Sending"),
                            ("succeeded", "Done"),
                            ("skipped", "Skipped"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                            ("undone", "Undone"),
                            ("superseded", "Replaced by a new plan"),
                        ],
                        default="pending",
                        max_length=16,
                    ),
                ),
                (
                    "proposed",
                    models.JSONField(help_text="The department agent's arguments.", null=True),
                ),
                (
                    "answers",
                    models.JSONField(default=dict, help_text="Arguments that a person supplied."),
                ),
                ("result", models.JSONField(null=True)),
                ("summary", models.TextField(blank=True)),
            ],
            options={
                "ordering": ["position"],
            },
        ),
    ]
