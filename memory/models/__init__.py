from memory.models.memory import Memory, Mention, Summarised
from memory.models.passage import Passage, Source, StaleRecord

__all__ = ["Memory", "Mention", "Passage", "Source", "StaleRecord", "Summarised"]
