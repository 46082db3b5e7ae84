"""Pairs of sentences that say the same thing.

Shared words propose a pair and the model confirms it. Most sentences have no partner, so most are
never encoded, and no matrix of all pairs is made.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from leadr.model.bundle import Bundle
from leadr.model.encoder import Progress
from leadr.repeats.differences import NEAR_COPY, Comparison, compare
from leadr.words import content_stems

# The share of two sentences' words, weighted by rarity, that they must have in common.
_LEAST_OVERLAP = 0.3
_FEWEST_SHARED = 3
# One rare name in common brings two meanings this close, so words have to make up the rest.
_LEAST_SIMILARITY = 0.8
_OVERLAP_WEIGHT = 0.4
_SIMILARITY_ON_FEW_WORDS = 0.87
# These bound the work for one sentence, so that time grows in line with the project.
_MOST_POSTINGS = 4000
_MOST_PARTNERS = 4
# Sentences or pairs between two chances to cancel.
_BATCH = 96


@dataclass(frozen=True, slots=True)
class Match:
    # Indices into the texts, with `first` the lower.
    first: int
    second: int
    # From 0 to 1.
    similarity: float
    comparison: Comparison


class Gist:
    """A sentence with its stems, less the numbers, which near-copies are free to differ in."""

    __slots__ = ("stems", "text", "weight")

    def __init__(self, text: str, bundle: Bundle) -> None:
        stems = {sys.intern(stem) for stem in content_stems(text) if not stem[0].isdigit()}
        self.text = text
        self.stems = tuple(sorted(stems))
        self.weight = sum(map(bundle.rarity, stems))

    def overlap(self, other: "Gist", bundle: Bundle) -> float:
        """0 if they share too little to be compared."""
        shared = set(self.stems).intersection(other.stems)
        if len(shared) < max(2, min(_FEWEST_SHARED, len(self.stems) - 1, len(other.stems) - 1)):
            return 0
        share = 2 * sum(map(bundle.rarity, shared)) / (self.weight + other.weight)
        return share if share >= _LEAST_OVERLAP else 0


def matches_among(
    texts: Sequence[str], homes: Sequence[int], bundle: Bundle, progress: Progress
) -> list[Match]:
    """Texts with the same number in `homes` are not compared."""
    gists = [Gist(text, bundle) for text in texts]
    pairs: set[tuple[int, int]] = set()
    for index, partners in enumerate(_partners(gists, np.array(homes), bundle)):
        pairs.update((min(index, other), max(index, other)) for other in partners)
        if index % _BATCH == 0:
            progress(index, len(texts))
    return confirmed(sorted(pairs), gists, bundle, progress)


def confirmed(
    pairs: list[tuple[int, int]], gists: Sequence[Gist], bundle: Bundle, progress: Progress
) -> list[Match]:
    indices = sorted({index for pair in pairs for index in pair})
    meanings: dict[int, NDArray[np.float16]] = {}
    for start in range(0, len(indices), _BATCH):
        progress(start, len(indices))
        batch = indices[start : start + _BATCH]
        encoded = bundle.encode([gists[index].text for index in batch])
        meanings.update(zip(batch, (one.meaning for one in encoded), strict=True))
    matches = []
    for done, (first, second) in enumerate(pairs):
        if done % _BATCH == 0:
            progress(done, len(pairs))
        similarity = float(meanings[first].astype(np.float32) @ meanings[second])
        one, other = gists[first], gists[second]
        needed = max(_LEAST_SIMILARITY, 1 - _OVERLAP_WEIGHT * one.overlap(other, bundle))
        if len(set(one.stems) & set(other.stems)) <= _FEWEST_SHARED:
            needed = max(needed, _SIMILARITY_ON_FEW_WORDS)
        comparison = compare(one.text, other.text, bundle.rarity)
        # A changed name can move a meaning far, and those are the pairs that matter most.
        if similarity >= needed or comparison.likeness >= NEAR_COPY:
            similarity = min(1.0, max(similarity, comparison.likeness))
            matches.append(Match(first, second, similarity, comparison))
    return matches


def _partners(
    gists: Sequence[Gist], homes: NDArray[np.int64], bundle: Bundle
) -> Iterator[list[int]]:
    weights = np.array([gist.weight for gist in gists])
    lists = defaultdict(list)
    for index, gist in enumerate(gists):
        for stem in gist.stems:
            lists[stem].append(index)
    postings = {stem: np.array(rows) for stem, rows in lists.items() if len(rows) > 1}
    scores = np.zeros(len(gists))
    for index, gist in enumerate(gists):
        touched: list[NDArray[np.int64]] = []
        budget = _MOST_POSTINGS
        stems = (stem for stem in gist.stems if stem in postings)
        for stem in sorted(stems, key=lambda stem: len(postings[stem])):
            rows = postings[stem]
            if len(rows) > budget:
                if len(touched) >= 2:
                    break
                # Even its rarest words are everywhere, so look among the nearer sentences only.
                start = max(0, int(rows.searchsorted(index)) - _MOST_POSTINGS // 2)
                rows = rows[start : start + _MOST_POSTINGS]
            scores[rows] += bundle.rarity(stem)
            touched.append(rows)
            budget -= len(rows)
        if not touched:
            yield []
            continue
        rows = np.concatenate(touched)
        # Common words were left out of these scores, so half of the overlap has to do.
        close = rows[scores[rows] >= _LEAST_OVERLAP * (weights[rows] + gist.weight) / 4]
        close = np.unique(close[homes[close] != homes[index]])
        best = np.argsort(-scores[close] / (weights[close] + gist.weight), kind="stable")
        scores[rows] = 0
        nearest = close[best[:_MOST_PARTNERS]].tolist()
        yield [other for other in nearest if gist.overlap(gists[other], bundle)]
