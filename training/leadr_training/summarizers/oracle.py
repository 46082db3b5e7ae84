"""The greedy oracle: how well picking sentences can do, given the answer."""

from collections import Counter
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from rouge_score_rs.tokenizers import DefaultTokenizer

from leadr_training.summarizers.passage import Passage

_TOKENIZER = DefaultTokenizer(use_stemmer=True)


def oracle(passage: Passage, count: int) -> list[int]:
    """Add the sentence that most raises ROUGE-1 plus ROUGE-2, and stop early when none does."""
    overlaps = _overlaps(passage)
    chosen: list[int] = []
    best = 0.0
    for _ in range(min(count, len(passage.sentences))):
        scores = overlaps[0].f1_with_each(chosen) + overlaps[1].f1_with_each(chosen)
        scores[chosen] = 0
        if scores.max() <= best:
            break
        best = scores.max()
        chosen.append(int(scores.argmax()))
    return sorted(chosen)


def worth(passage: Passage, count: int) -> NDArray[np.float64]:
    """Each sentence's ROUGE-1 plus ROUGE-2 as one of `count` like it, up to a common factor.

    Against the whole reference, as if it stood alone, a long sentence would always win.
    """
    words, pairs = _overlaps(passage)
    return words.density(count) + pairs.density(count)


def _overlaps(passage: Passage) -> tuple["_Overlap", "_Overlap"]:
    sentences = [_TOKENIZER.tokenize(text) for text in passage.sentences]
    reference = _TOKENIZER.tokenize("\n".join(passage.reference))
    return (
        _Overlap(sentences, reference),
        _Overlap([list(pairwise(words)) for words in sentences], list(pairwise(reference))),
    )


class _Overlap:
    """How often each sentence holds each of the reference's n-grams."""

    def __init__(self, sentences: list[list[object]], reference: list[object]) -> None:
        wanted = Counter(reference)
        columns = {gram: column for column, gram in enumerate(wanted)}
        self._wanted = np.array(list(wanted.values()))
        self._lengths = np.array([len(grams) for grams in sentences])
        self._counts = np.zeros((len(sentences), len(wanted)), dtype=np.int32)
        for row, grams in enumerate(sentences):
            for gram in grams:
                if gram in columns:
                    self._counts[row, columns[gram]] += 1

    def density(self, count: int) -> NDArray[np.float64]:
        matches = np.minimum(self._counts, self._wanted).sum(1)
        return np.asarray(matches / (self._lengths + self._wanted.sum() / count + 1))

    def f1_with_each(self, chosen: list[int]) -> NDArray[np.float64]:
        matches = np.minimum(self._counts + self._counts[chosen].sum(0), self._wanted).sum(1)
        lengths = self._lengths + self._lengths[chosen].sum() + self._wanted.sum()
        return np.asarray(2 * matches / np.maximum(lengths, 1))
