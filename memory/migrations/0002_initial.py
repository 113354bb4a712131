import uuid

import django.contrib.postgres.fields
import django.utils.timezone
import pgvector.django.vector
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("memory", "0001_extensions"),
    ]

    operations = [
        migrations.CreateModel(
            name="Memory",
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
                    "kind",
                    models.CharField(
                        choices=[
                            ("preference", "Preference"),
                            ("note", "Note"),
                            ("summary", "Conversation"),
                        ],
                        max_length=12,
                        verbose_name="kind",
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("stated", "You said so"),
                            ("correction", "From your correction"),
                            ("edit", "From your edit of a card"),
                            ("rejection", "From your reason for a rejection"),
                            ("pattern", "You asked for it several times"),
                            ("conversation", "From a conversation"),
                        ],
                        max_length=12,
                        verbose_name="origin",
                    ),
                ),
                ("text", models.TextField(max_length=2000, verbose_name="text")),
                (
                    "about",
                    models.TextField(
                        blank=True, help_text="The names of its records.", verbose_name="about"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        help_text="A new memory replaces one with its key.", max_length=64
                    ),
                ),
                (
                    "topic",
                    models.CharField(
                        blank=True, help_text="A preference's type of slot.", max_length=32
                    ),
                ),
                (
                    "kit",
                    models.CharField(
                        blank=True, help_text="Empty: any kit's playbooks.", max_length=100
                    ),
                ),
                (
                    "value",
                    models.JSONField(
                        blank=True, help_text="What a preference fills in.", null=True
                    ),
                ),
                ("run_id", models.UUIDField(blank=True, null=True)),
                (
                    "learned_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="learned"),
                ),
                (
                    "expires_at",
                    models.DateTimeField(blank=True, null=True, verbose_name="kept until"),
                ),
            ],
            options={
                "verbose_name": "memory",
                "verbose_name_plural": "memories",
                "ordering": ["-learned_at"],
            },
        ),
        migrations.CreateModel(
            name="Mention",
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
                    "kind",
                    models.CharField(
                        help_text="The record's model, as `app.model`.", max_length=100
                    ),
                ),
                ("record_id", models.UUIDField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Passage",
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
                    "kind",
                    models.CharField(
                        help_text="The record's model, as `app.model`.", max_length=100
                    ),
                ),
                ("record_id", models.UUIDField()),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("trade", "Trade history"),
                            ("partners", "Partner profiles"),
                            ("regulations", "Regulations"),
                            ("logistics", "Logistics history"),
                            ("rates", "Exchange rates"),
                            ("memory", "Memory"),
                        ],
                        max_length=16,
                    ),
                ),
                ("title", models.TextField()),
                ("text", models.TextField()),
                ("keywords", models.TextField(help_text="Searched, but not shown.")),
                (
                    "terms",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), size=None
                    ),
                ),
                ("embedding", pgvector.django.vector.VectorField(null=True)),
                ("dimensions", models.PositiveSmallIntegerField(default=0)),
                ("embedded_by", models.CharField(blank=True, max_length=200)),
            ],
        ),
        migrations.CreateModel(
            name="StaleRecord",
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
                    "kind",
                    models.CharField(
                        help_text="The record's model, as `app.model`.", max_length=100
                    ),
                ),
                ("record_id", models.UUIDField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Summarised",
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
                ("conversation", models.UUIDField(unique=True)),
                ("until", models.DateTimeField()),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
