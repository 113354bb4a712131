import pgtrigger.compiler
import pgtrigger.migrations
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Chain",
            fields=[
                ("tenant_id", models.UUIDField(primary_key=True, serialize=False)),
                ("length", models.PositiveBigIntegerField(default=0)),
                ("hash", models.CharField(default="", max_length=64)),
                (
                    "key_mark",
                    models.CharField(
                        default="", help_text="Tells its key from another.", max_length=16
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tenant_id", models.UUIDField()),
                ("sequence", models.PositiveBigIntegerField(verbose_name="number")),
                ("at", models.DateTimeField(verbose_name="time")),
                ("action", models.CharField(max_length=100, verbose_name="action")),
                ("actor_id", models.UUIDField(null=True)),
                ("actor", models.CharField(max_length=150, verbose_name="actor")),
                ("subject_type", models.CharField(max_length=100, verbose_name="record type")),
                ("subject_id", models.CharField(max_length=64)),
                ("run_id", models.UUIDField(null=True)),
                ("data", models.JSONField(verbose_name="details")),
                ("hash", models.CharField(max_length=64)),
            ],
            options={
                "verbose_name": "audit event",
                "verbose_name_plural": "audit events",
                "ordering": ["sequence"],
                "indexes": [
                    models.Index(fields=["run_id"], name="audit_event_run_id_60f384_idx"),
                    models.Index(fields=["subject_id"], name="audit_event_subject_3a72cd_idx"),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("tenant_id", "sequence"), name="one_event_per_link"
                    )
                ],
            },
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="event",
            trigger=pgtrigger.compiler.Trigger(
                name="append_only",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;",
                    hash="e1de01de2c9f0df2033cadb85ebc9cff5820c148",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_append_only_7d947",
                    table="audit_event",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="event",
            trigger=pgtrigger.compiler.Trigger(
                name="no_truncate",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'The audit log cannot be truncated';",
                    hash="f6e03a2a1b7ff56c3e379191a346e5162713fa9e",
                    level="STATEMENT",
                    operation="TRUNCATE",
                    pgid="pgtrigger_no_truncate_06d01",
                    table="audit_event",
                    when="BEFORE",
                ),
            ),
        ),
    ]
