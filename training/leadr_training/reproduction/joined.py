"""The multi-section task: stories joined with no mark between them (sections 4.1 and 4.2)."""

from collections.abc import Iterable
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from leadr.errors import LeadrError
from leadr_training.paper.stories import passages_in
from leadr_training.paper.training import PaperRun
from leadr_training.summarizers import Passage, Summarizer, rouge

SENTENCES_A_STORY = 3
MOST_JOINED = 5
# The size of the paper's validation and test sets.
_STORIES = 3000


def stories_of(run: PaperRun, split: str) -> list[Passage]:
    stories = list(islice(passages_in(run.sentences, split), _STORIES))
    if len(stories) < MOST_JOINED:
        raise LeadrError(f"{run.corpus.folder}: needs {MOST_JOINED} {split} stories or more")
    return stories


def joined(stories: list[Passage], size: int, seed: int) -> list[Passage]:
    """Random groups. No story is in two, or the bootstrap would count it as two pieces of luck."""
    order = np.random.default_rng([seed, size]).permutation(len(stories))
    groups = order[: len(order) // size * size].reshape(-1, size)
    return [
        Passage(
            tuple(text for index in group for text in stories[index].sentences),
            tuple(text for index in group for text in stories[index].reference),
        )
        for group in groups
    ]


def rouge_of(summarizer: Summarizer, passages: Iterable[Passage], size: int) -> NDArray[np.float64]:
    """ROUGE-1, -2 and -L for each passage of `size` stories."""
    count = SENTENCES_A_STORY * size
    return np.array([rouge(p.texts(summarizer(p, count)), p.reference) for p in passages])
