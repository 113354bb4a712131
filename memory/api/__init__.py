from memory.api.memories import Memories
from memory.api.searching import Search

routes = {"memories": Memories, "search": Search}
