"""Pairs of sentences that say the same thing.

Shared words propose a pair and the model confirms it. Most sentences have no partner, so most are
never encoded, and no matrix of all pairs is made.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from leadr.model.bundle import Bundle
from leadr.repeats.differences import NEAR_COPY, Comparison, compare
from leadr.words import content_stems

Progress = Callable[[int, int], None]

# The share of two sentences' words, weighted by rarity, that they must have in common.
_LEAST_OVERLAP = 0.4
_LEAST_SIMILARITY = 0.8
# These bound the work for one sentence, so that time grows in line with the project.
_MOST_POSTINGS = 4000
_MOST_PARTNERS = 8
# Sentences encoded between two chances to cancel.
_BATCH = 96


@dataclass(frozen=True, slots=True)
class Match:
    # Indices into the texts, with `first` the lower.
    first: int
    second: int
    # From 0 to 1.
    similarity: float
    comparison: Comparison


def matches_among(
    texts: Sequence[str], homes: Sequence[int], bundle: Bundle, progress: Progress
) -> list[Match]:
    """Texts with the same number in `homes` are not compared."""
    pairs: set[tuple[int, int]] = set()
    for index, partners in enumerate(_partners(texts, np.array(homes), bundle)):
        pairs.update((min(index, other), max(index, other)) for other in partners)
        if index % 256 == 0:
            progress(index, len(texts))
    return confirmed(sorted(pairs), texts, bundle, progress)


def confirmed(
    pairs: list[tuple[int, int]], texts: Sequence[str], bundle: Bundle, progress: Progress
) -> list[Match]:
    needed = sorted({index for pair in pairs for index in pair})
    meanings: dict[int, NDArray[np.float16]] = {}
    for start in range(0, len(needed), _BATCH):
        progress(start, len(needed))
        batch = needed[start : start + _BATCH]
        encoded = bundle.encode([texts[index] for index in batch])
        meanings.update(zip(batch, (one.meaning for one in encoded), strict=True))
    matches = []
    for first, second in pairs:
        similarity = float(meanings[first].astype(np.float32) @ meanings[second])
        comparison = compare(texts[first], texts[second])
        # A changed name can move a meaning far, and those are the pairs that matter most.
        if similarity >= _LEAST_SIMILARITY or comparison.likeness >= NEAR_COPY:
            similarity = min(1.0, max(similarity, comparison.likeness))
            matches.append(Match(first, second, similarity, comparison))
    return matches


class Topic:
    """A sentence's words without its numbers, which near-copies are free to differ in."""

    __slots__ = ("stems", "weight")

    def __init__(self, text: str, bundle: Bundle) -> None:
        stems = {sys.intern(stem) for stem in content_stems(text) if not stem[0].isdigit()}
        self.stems = tuple(sorted(stems))
        self.weight = sum(map(bundle.rarity, stems))

    def overlaps(self, other: "Topic", bundle: Bundle) -> bool:
        shared = set(self.stems).intersection(other.stems)
        needed = _LEAST_OVERLAP * (self.weight + other.weight) / 2
        return len(shared) >= 2 and sum(map(bundle.rarity, shared)) >= needed


def _partners(
    texts: Sequence[str], homes: NDArray[np.int64], bundle: Bundle
) -> Iterator[list[int]]:
    topics = [Topic(text, bundle) for text in texts]
    weights = np.array([topic.weight for topic in topics])
    lists = defaultdict(list)
    for index, topic in enumerate(topics):
        for stem in topic.stems:
            lists[stem].append(index)
    postings = {stem: np.array(rows) for stem, rows in lists.items() if len(rows) > 1}
    scores = np.zeros(len(texts))
    for index, topic in enumerate(topics):
        touched: list[NDArray[np.int64]] = []
        budget = _MOST_POSTINGS
        stems = (stem for stem in topic.stems if stem in postings)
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
        close = rows[scores[rows] >= _LEAST_OVERLAP * (weights[rows] + topic.weight) / 4]
        close = np.unique(close[homes[close] != homes[index]])
        best = np.argsort(-scores[close] / (weights[close] + topic.weight), kind="stable")
        scores[rows] = 0
        nearest = close[best[:_MOST_PARTNERS]].tolist()
        yield [other for other in nearest if topic.overlaps(topics[other], bundle)]
