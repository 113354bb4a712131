"""Takes tariff descriptions and product descriptions apart."""

import re
from functools import lru_cache

import snowballstemmer

WORD = re.compile(r"[^\W\d_]{2,}")
# "Other than of cotton" must not make an entry match "cotton".
EXCLUSION = re.compile(
    r"\((?:other than|excluding|not|except|whether)[^)]*\)"
    r"|\b(?:whether or not|other than|excluding|except|not|n\.e\.c\.?)(?!\w)[^;,]*",
    re.IGNORECASE,
)
RESIDUAL = re.compile(r"\bn\.e\.[cs]\b|not elsewhere", re.IGNORECASE)


def words(text: str) -> list[str]:
    return WORD.findall(text.lower())


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    return snowballstemmer.stemmer("english").stemWord(word)


def included(description: str) -> str:
    return EXCLUSION.sub(" ", description)


def terms(description: str) -> list[str]:
    """An entry lists many goods, and a product is one of them: each is compared alone too."""
    parts = re.split(r"[;,:()]", included(description).lower())
    found = (" ".join(re.findall(r"[^\W\d_][\w'-]*", part)) for part in parts)
    return list(dict.fromkeys(term for term in found if len(term) > 2)) or [description.lower()]


def phrases(words: list[str], length: int) -> list[str]:
    return [" ".join(words[n : n + length]) for n in range(max(1, len(words) - length + 1))]
