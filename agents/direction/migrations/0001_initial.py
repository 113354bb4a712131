import uuid

import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Brief",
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
                ("moved", models.JSONField(blank=True, default=list, verbose_name="what moved")),
                ("done", models.JSONField(blank=True, default=list, verbose_name="what was done")),
                (
                    "needs",
                    models.JSONField(blank=True, default=list, verbose_name="what needs a person"),
                ),
                (
                    "behind",
                    models.JSONField(blank=True, default=list, help_text="The ids of KPIs."),
                ),
                (
                    "values",
                    models.JSONField(
                        blank=True, default=dict, help_text="Each KPI's value, by its id."
                    ),
                ),
            ],
            options={
                "verbose_name": "brief",
                "verbose_name_plural": "briefs",
                "ordering": ["-created_at"],
            },
        ),
        migrations.CreateModel(
            name="Direction",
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
                ("text", models.TextField(max_length=4000, verbose_name="direction")),
            ],
            options={
                "verbose_name": "direction",
                "verbose_name_plural": "directions",
                "ordering": ["-created_at"],
            },
        ),
    ]
