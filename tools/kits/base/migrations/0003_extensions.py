from django.contrib.postgres.operations import TrigramExtension
from django.db import migrations


class Migration(migrations.Migration):
    """The indexes on names need pg_trgm."""

    dependencies = [("base", "0002_historicalpartner_account_holder_and_more")]
    operations = [TrigramExtension()]
