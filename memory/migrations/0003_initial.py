import django.contrib.postgres.indexes
import django.db.models.deletion
import django.db.models.functions.comparison
import pgvector.django.halfvec
import pgvector.django.indexes
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("memory", "0002_initial"),
        ("orgchart", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="memory",
            name="employee",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="memories",
                to="orgchart.employee",
            ),
        ),
        migrations.AddField(
            model_name="memory",
            name="tenant",
            field=models.ForeignKey(
                editable=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="orgchart.tenant",
            ),
        ),
        migrations.AddField(
            model_name="mention",
            name="memory",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="mentions",
                to="memory.memory",
            ),
        ),
        migrations.AddField(
            model_name="mention",
            name="tenant",
            field=models.ForeignKey(
                editable=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="orgchart.tenant",
            ),
        ),
        migrations.AddField(
            model_name="passage",
            name="tenant",
            field=models.ForeignKey(
                editable=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="orgchart.tenant",
            ),
        ),
        migrations.AddField(
            model_name="stalerecord",
            name="tenant",
            field=models.ForeignKey(
                editable=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="orgchart.tenant",
            ),
        ),
        migrations.AddField(
            model_name="summarised",
            name="tenant",
            field=models.ForeignKey(
                editable=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="orgchart.tenant",
            ),
        ),
        migrations.AddConstraint(
            model_name="memory",
            constraint=models.UniqueConstraint(fields=("employee", "key"), name="one_memory"),
        ),
        migrations.AddIndex(
            model_name="passage",
            index=models.Index(fields=["record_id"], name="memory_pass_record__5e97c4_idx"),
        ),
        migrations.AddIndex(
            model_name="passage",
            index=models.Index(
                fields=["embedded_by", "tenant"], name="memory_pass_embedde_d9ebbd_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="passage",
            index=django.contrib.postgres.indexes.GinIndex(
                fields=["terms"], name="memory_pass_terms_175559_gin"
            ),
        ),
        migrations.AddIndex(
            model_name="passage",
            index=pgvector.django.indexes.HnswIndex(
                django.contrib.postgres.indexes.OpClass(
                    django.db.models.functions.comparison.Cast(
                        "embedding", pgvector.django.halfvec.HalfVectorField(dimensions=384)
                    ),
                    "halfvec_cosine_ops",
                ),
                condition=models.Q(("dimensions", 384)),
                name="passage_meaning_384",
            ),
        ),
        migrations.AddIndex(
            model_name="passage",
            index=pgvector.django.indexes.HnswIndex(
                django.contrib.postgres.indexes.OpClass(
                    django.db.models.functions.comparison.Cast(
                        "embedding", pgvector.django.halfvec.HalfVectorField(dimensions=768)
                    ),
                    "halfvec_cosine_ops",
                ),
                condition=models.Q(("dimensions", 768)),
                name="passage_meaning_768",
            ),
        ),
        migrations.AddIndex(
            model_name="passage",
            index=pgvector.django.indexes.HnswIndex(
                django.contrib.postgres.indexes.OpClass(
                    django.db.models.functions.comparison.Cast(
                        "embedding", pgvector.django.halfvec.HalfVectorField(dimensions=1024)
                    ),
                    "halfvec_cosine_ops",
                ),
                condition=models.Q(("dimensions", 1024)),
                name="passage_meaning_1024",
            ),
        ),
        migrations.AddIndex(
            model_name="passage",
            index=pgvector.django.indexes.HnswIndex(
                django.contrib.postgres.indexes.OpClass(
                    django.db.models.functions.comparison.Cast(
                        "embedding", pgvector.django.halfvec.HalfVectorField(dimensions=1536)
                    ),
                    "halfvec_cosine_ops",
                ),
                condition=models.Q(("dimensions", 1536)),
                name="passage_meaning_1536",
            ),
        ),
        migrations.AddIndex(
            model_name="passage",
            index=pgvector.django.indexes.HnswIndex(
                django.contrib.postgres.indexes.OpClass(
                    django.db.models.functions.comparison.Cast(
                        "embedding", pgvector.django.halfvec.HalfVectorField(dimensions=3072)
                    ),
                    "halfvec_cosine_ops",
                ),
                condition=models.Q(("dimensions", 3072)),
                name="passage_meaning_3072",
            ),
        ),
    ]
