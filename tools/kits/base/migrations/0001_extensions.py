from django.contrib.postgres.operations import TrigramExtension
from django.db import migrations


class Migration(migrations.Migration):
    """The indexes on names need pg_trgm."""

    operations = [TrigramExtension()]
