"""What every summarizer is given, and what it returns."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Passage:
    sentences: tuple[str, ...]
    # The summary that a person wrote. Of the summarizers, only the oracle may read it.
    reference: tuple[str, ...] = ()

    def texts(self, chosen: Iterable[int]) -> list[str]:
        return [self.sentences[index] for index in chosen]


# A passage and a number of sentences -> the indices of at most that many, in ascending order.
Summarizer = Callable[[Passage, int], list[int]]
