"""How near in meaning a description is to each entry of the nomenclature."""

from collections.abc import Sequence

import numpy as np

from memory import embeddings, vector_cache
from memory.embeddings import Vectors
from tools.kits.customs.hs import wording

PHRASE_LENGTH = 3
BEST_PARTS = 3
SAMPLED_TERMS, NEIGHBOURS = 3000, 20
CROWDING_WEIGHT = 0.35


def _mean_of_best(similarities: Vectors, count: int) -> Vectors:
    return np.sort(similarities, axis=0)[-count:].mean(axis=0)


class Meanings:
    def __init__(self, descriptions: Sequence[str], seconds: float) -> None:
        listed = [wording.terms(description) for description in descriptions]
        vocabulary = {term: n for n, term in enumerate(sorted(set().union(*listed)))}
        vectors = vector_cache.vectors_of([*descriptions, *vocabulary], seconds=seconds)
        self.entries, self.terms = np.split(vectors, [len(descriptions)])
        self.terms_by_entry = np.array([vocabulary[term] for terms in listed for term in terms])
        self.first_terms = np.cumsum([0, *map(len, listed[:-1])])
        # Some entries lie near everything, and would fill every list unless marked down.
        sample = self.terms[:: max(1, len(self.terms) // SAMPLED_TERMS)]
        blocks = np.array_split(self.entries, len(self.entries) // 1000 + 1)
        self.crowding = np.concatenate([_mean_of_best(sample @ b.T, NEIGHBOURS) for b in blocks])

    def scores(self, description: str, words: list[str]) -> Vectors:
        """Whole against whole, and parts against parts: a sales title buries what the thing is."""
        singles, phrases = wording.phrases(words, 1), wording.phrases(words, PHRASE_LENGTH)
        vectors = embeddings.embed([description, *singles, *phrases])
        whole, by_word, by_phrase = np.split(vectors, [1, 1 + len(singles)])
        views = [
            (whole @ self.entries.T)[0],
            self._best_term(whole)[0],
            _mean_of_best(by_word @ self.entries.T, BEST_PARTS),
            _mean_of_best(self._best_term(by_phrase), BEST_PARTS),
        ]
        return np.average(views, axis=0, weights=[2, 1, 1, 1]) - CROWDING_WEIGHT * self.crowding

    def _best_term(self, vectors: Vectors) -> Vectors:
        similarities = (vectors @ self.terms.T)[:, self.terms_by_entry]
        return np.maximum.reduceat(similarities, self.first_terms, axis=1)
