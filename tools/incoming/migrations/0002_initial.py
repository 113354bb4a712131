import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("contenttypes", "0002_remove_content_type_name"),
        ("incoming", "0001_initial"),
        ("orgchart", "0001_initial"),
        ("tools", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="mailbox",
            name="tenant",
            field=models.ForeignKey(
                editable=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="orgchart.tenant",
            ),
        ),
        migrations.AddField(
            model_name="receivedfile",
            name="tenant",
            field=models.ForeignKey(
                editable=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="orgchart.tenant",
            ),
        ),
        migrations.AddField(
            model_name="receivedmail",
            name="about_type",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="contenttypes.contenttype",
            ),
        ),
        migrations.AddField(
            model_name="receivedmail",
            name="answers",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="received",
                to="tools.outboxmessage",
            ),
        ),
        migrations.AddField(
            model_name="receivedmail",
            name="tenant",
            field=models.ForeignKey(
                editable=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="orgchart.tenant",
            ),
        ),
        migrations.AddField(
            model_name="receivedfile",
            name="mail",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="files",
                to="incoming.receivedmail",
            ),
        ),
        migrations.AddConstraint(
            model_name="mailbox",
            constraint=models.UniqueConstraint(fields=("tenant",), name="one_mailbox"),
        ),
        migrations.AddIndex(
            model_name="receivedmail",
            index=models.Index(
                fields=["tenant", "-received_at"], name="incoming_re_tenant__ff87e7_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="receivedmail",
            constraint=models.UniqueConstraint(fields=("tenant", "fingerprint"), name="mail_once"),
        ),
    ]
