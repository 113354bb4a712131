import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("direction", "0001_initial"),
        ("orgchart", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="brief",
            name="reader",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="briefs",
                to="orgchart.employee",
            ),
        ),
        migrations.AddField(
            model_name="brief",
            name="tenant",
            field=models.ForeignKey(
                editable=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="orgchart.tenant",
            ),
        ),
        migrations.AddField(
            model_name="direction",
            name="giver",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="orgchart.employee",
            ),
        ),
        migrations.AddField(
            model_name="direction",
            name="tenant",
            field=models.ForeignKey(
                editable=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="orgchart.tenant",
            ),
        ),
    ]
