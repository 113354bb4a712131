"""BM25 over the nomenclature's own words."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from memory.embeddings import Vectors
from tools.kits.customs.hs import wording

SATURATION, LENGTH_WEIGHT = 1.2, 0.5


class Keywords:
    def __init__(self, texts: Sequence[str]) -> None:
        self.stems = [Counter(map(wording.stem, wording.words(text))) for text in texts]
        lengths = np.array([counts.total() for counts in self.stems])
        relative = lengths / max(lengths.mean(), 1)
        self.damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * relative)
        self.postings: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for row, counts in enumerate(self.stems):
            for stem, count in counts.items():
                self.postings[stem].append((row, count))

    def scores(self, words: list[str]) -> Vectors:
        """For each text, from 0 to 1 for the best."""
        scores = np.zeros(len(self.stems), np.float32)
        for stem in sorted(set(map(wording.stem, words)) & self.postings.keys()):
            rows, counts = np.array(self.postings[stem]).T
            rarity = math.log(1 + (len(self.stems) - len(rows) + 0.5) / (len(rows) + 0.5))
            scores[rows] += rarity * counts / (counts + self.damping[rows])
        return scores / (scores.max() or 1)

    def shared(self, words: list[str], row: int) -> list[str]:
        """The words that the text has too, leaving out those that most texts have."""
        stems = {word: wording.stem(word) for word in words}
        common = max(len(self.stems) // 5, 3)
        return [
            word
            for word, stem in stems.items()
            if stem in self.stems[row] and len(self.postings[stem]) <= common
        ]
