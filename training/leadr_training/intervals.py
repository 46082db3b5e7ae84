"""95% bootstrap intervals over documents, the same on every run."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

_RESAMPLES = 1000


class Interval(NamedTuple):
    value: float
    low: float
    high: float

    def text(self, digits: int = 1, scale: float = 1, signed: bool = False) -> str:
        """Such as `9.7 (9.1 to 10.3)`."""
        value, low, high = (f"{end * scale:{'+' if signed else ''}.{digits}f}" for end in self)
        return f"{value} ({low} to {high})"


def mean_interval(values: ArrayLike, seed: int = 0) -> Interval:
    """For a paired comparison, pass each document's difference."""
    return ratio_interval(values, np.ones_like(values, dtype=float), seed)


def ratio_interval(numerators: ArrayLike, denominators: ArrayLike, seed: int = 0) -> Interval:
    """One total over another, such as findings over words, given each document's share of both."""
    above, below = np.asarray(numerators, dtype=float), np.asarray(denominators, dtype=float)
    if not below.sum():
        return Interval(np.nan, np.nan, np.nan)
    random = np.random.default_rng(seed)
    draws = (random.integers(len(above), size=len(above)) for _ in range(_RESAMPLES))
    ratios = [above[draw].sum() / total for draw in draws if (total := below[draw].sum())]
    low, high = np.percentile(ratios, [2.5, 97.5])
    return Interval(float(above.sum() / below.sum()), float(low), float(high))
