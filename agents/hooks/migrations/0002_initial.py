import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("hooks", "0001_initial"),
        ("orgchart", "0001_initial"),
        ("routines", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="hook",
            name="maker",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="orgchart.employee",
            ),
        ),
        migrations.AddField(
            model_name="hook",
            name="routine",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="hook",
                to="routines.routine",
            ),
        ),
        migrations.AddField(
            model_name="hook",
            name="tenant",
            field=models.ForeignKey(
                editable=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="orgchart.tenant",
            ),
        ),
    ]
