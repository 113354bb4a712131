from uuid import UUID

from django.apps import apps

from memory.models import Memory, Source
from memory.sources import Description, Searchable, joined, register


@register
class Memories(Searchable):
    model = Memory
    source = Source.MEMORY
    prefetch = ("mentions",)

    def describe(self, record: Memory) -> Description:
        aliases = [
            alias
            for mention in record.mentions.all()
            for named in apps.get_model(mention.kind).objects.filter(pk=mention.record_id)
            for alias in getattr(named, "aliases", ())
        ]
        return Description(joined(record.about, record.label), record.text, sorted(aliases))

    def link(self, record_id: UUID) -> str:
        return Memory(pk=record_id).get_absolute_url()
