"""How alike two names are, from 0 to 1. docs/lookup.md explains the scale."""

from tools.names.likeness import similarity
from tools.names.spelling import Name, normalise

__all__ = ["Name", "normalise", "similarity"]
