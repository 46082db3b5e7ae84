"""Summarizers that read no word."""

import math
import random

from leadr.words import stable_hash
from leadr_training.summarizers.passage import Passage

_LEAD_LENGTH = 3


def lead(passage: Passage, count: int) -> list[int]:
    return list(range(min(count, len(passage.sentences))))


def last(passage: Passage, count: int) -> list[int]:
    total = len(passage.sentences)
    return list(range(max(total - count, 0), total))


def lead_multi(passage: Passage, count: int) -> list[int]:
    """The first three sentences of each of `count / 3` equal stretches."""
    total, stretches = len(passage.sentences), math.ceil(count / _LEAD_LENGTH)
    if total < stretches * _LEAD_LENGTH:
        return lead(passage, count)
    starts = (stretch * total // stretches for stretch in range(stretches))
    return [start + step for start in starts for step in range(_LEAD_LENGTH)][:count]


def random_sentences(passage: Passage, count: int) -> list[int]:
    total = len(passage.sentences)
    chance = random.Random(stable_hash("".join(passage.sentences)))
    return sorted(chance.sample(range(total), min(count, total)))
