"""What a model says of each sentence, whichever bundle is loaded."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

QUANTILES = 11


@dataclass(frozen=True)
class Predictions:
    """One row for each of `Document.sentences`. `boundary` to `abrupt` are log-odds."""

    # Unit vectors for similarity, one array a sentence, shared with the encoder's cache.
    meaning: list[NDArray[np.float16]]
    # The predicted position distribution (PPD): `QUANTILES` shares that add up to 1.
    position: Floats
    # From 0 to 1: how well the sentence stands for the text around it.
    key: Floats
    # A heading is missing before this sentence, and it is no subheading of the one above.
    boundary: Floats
    level: Floats
    # The sentence, or the paragraph that it starts, does not fit where it is.
    stray_sentence: Floats
    stray_paragraph: Floats
    # The sentence is its section's opener, standing further down.
    buried: Floats
    # The sentence opens a section, and something should have come before it.
    abrupt: Floats
    # The cosine with the most similar sentence shortly before, and how many sentences back it is.
    echo: NDArray[np.float64]
    echo_distance: NDArray[np.int64]

    def meanings(self, rows: range | list[int]) -> Floats:
        return np.array([self.meaning[row] for row in rows], dtype=np.float32)
