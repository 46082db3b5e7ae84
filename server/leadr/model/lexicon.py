"""How rare each word is, and a sentence's terms: what word overlaps are counted from."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from leadr.words import STOP_WORDS, stable_hash, stem, words_of

# A term is a stem or a pair of adjacent stems, packed as hash << 8 | flags | rarity.
Terms = NDArray[np.int64]
HASH_SHIFT = 8
RARITY_MASK = 0x0F
OPENING = 0x10
PAIR = 0x20

FILE_NAME = "stems.txt"
RANKED_STEMS = 8192
_RAREST = 12
# A sentence's first few content words are most often what it takes over from the one before.
_OPENING_WORDS = 3
_MAX_WORDS = 80


class Lexicon:
    def __init__(self, commonest_first: Sequence[str]) -> None:
        self._rarity = {
            word: max(1, rank.bit_length() - 2) for rank, word in enumerate(commonest_first)
        }

    @classmethod
    def read(cls, folder: Path) -> "Lexicon":
        return cls((folder / FILE_NAME).read_text(encoding="utf-8").split())

    def rarity(self, word: str) -> int:
        return self._rarity.get(word, _RAREST)

    def terms(self, text: str) -> Terms:
        words = [(stem(word), word in STOP_WORDS) for word in words_of(text.lower())[:_MAX_WORDS]]
        content = dict.fromkeys(word for word, is_stop in words if not is_stop)
        flags = {
            word: self.rarity(word) | (OPENING if place < _OPENING_WORDS else 0)
            for place, word in enumerate(content)
        }
        for (first, first_is_stop), (second, second_is_stop) in pairwise(words):
            if not (first_is_stop and second_is_stop):
                flags[f"{first} {second}"] = PAIR
        packed = [stable_hash(term) << HASH_SHIFT | bits for term, bits in flags.items()]
        return np.array(packed, dtype=np.int64)
