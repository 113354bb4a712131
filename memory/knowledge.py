from uuid import UUID

from memory.models import Memory, Source
from memory.sources import Description, Searchable, joined, register


@register
class Memories(Searchable):
    model = Memory
    source = Source.MEMORY

    def describe(self, record: Memory) -> Description:
        return Description(joined(record.about, record.label), record.text)

    def link(self, record_id: UUID) -> str:
        return Memory(pk=record_id).get_absolute_url()
