from django.db import migrations
from pgvector.django import VectorExtension


class Migration(migrations.Migration):
    """The knowledge index keeps its vectors in pgvector."""

    operations = [VectorExtension()]
