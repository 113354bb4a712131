"""How alike two names are, from 0 to 1."""

import re
import unicodedata

from rapidfuzz import fuzz


def normalise(text: str) -> str:
    return " ".join(
        re.split(r"[\s.,;:!?'\"()/_-]+", unicodedata.normalize("NFKC", text).casefold())
    ).strip()


def similarity(query: str, name: str) -> float:
    query, name = normalise(query), normalise(name)
    if query.replace(" ", "") == name.replace(" ", ""):
        return 1.0
    contained = 0.7 if query and query in name else 0.0
    return max(contained, 0.95 * fuzz.ratio(query, name) / 100)
