import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("documents", "0001_initial"),
        ("orgchart", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="upload",
            name="brand",
            field=models.ForeignKey(
                editable=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="orgchart.brand",
                verbose_name="brand",
            ),
        ),
        migrations.AddField(
            model_name="upload",
            name="owner",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="orgchart.employee",
                verbose_name="owner",
            ),
        ),
        migrations.AddField(
            model_name="upload",
            name="store",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="orgchart.store",
                verbose_name="store",
            ),
        ),
        migrations.AddField(
            model_name="upload",
            name="tenant",
            field=models.ForeignKey(
                editable=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="orgchart.tenant",
            ),
        ),
        migrations.AddField(
            model_name="uploadcontent",
            name="tenant",
            field=models.ForeignKey(
                editable=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="orgchart.tenant",
            ),
        ),
        migrations.AddField(
            model_name="uploadcontent",
            name="upload",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="documents.upload"
            ),
        ),
    ]
