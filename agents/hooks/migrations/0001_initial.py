import uuid

import django.utils.timezone
from django.db import migrations, models

import orgchart.encryption


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Hook",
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
                ("secret", orgchart.encryption.EncryptedText(editable=False)),
            ],
            options={
                "verbose_name": "incoming webhook",
                "verbose_name_plural": "incoming webhooks",
            },
        ),
    ]
