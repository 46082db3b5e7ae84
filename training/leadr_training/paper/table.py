"""The word table: vectors projected to 75 dimensions, and what is known of each row."""

import warnings

import numpy as np
import torch
from sklearn.random_projection import SparseRandomProjection
from torch import Tensor, nn
from torch.nn import functional

from leadr.model.fasttext import FIRST_ENTRY, JOINER, PADDING, UNKNOWN, Vocabulary
from leadr.predictions import Floats
from leadr_training.paper.vocabulary import is_content

WIDTH = 75
# Values have unit variance, so this many steps to a unit lose almost nothing to 8 bits.
_STEPS = 24


class WordTable(nn.Module):
    """Its methods take ids as [sentences, tokens], padded at the end."""

    vectors: Tensor
    idf: Tensor
    content: Tensor

    def __init__(self, vocabulary: Vocabulary, vectors: Floats, seed: int) -> None:
        """`vectors` has a row for each entry, of zeros where there is none."""
        super().__init__()
        table = np.pad(_projected(vectors, vocabulary, seed), ((FIRST_ENTRY, 0), (0, 0)))
        steps = np.clip(np.round(table * _STEPS), -127, 127)
        content = [False] * FIRST_ENTRY + [
            JOINER in entry or is_content(entry) for entry in vocabulary.entries
        ]
        content[UNKNOWN] = True
        self.register_buffer("vectors", torch.tensor(steps, dtype=torch.int8))
        self.register_buffer("idf", torch.tensor(vocabulary.idf, dtype=torch.float16))
        self.register_buffer("content", torch.tensor(content))

    def forward(self, ids: Tensor) -> Tensor:
        return functional.embedding(ids, self.vectors).float() / _STEPS

    def meaning(self, words: Tensor) -> Tensor:
        """Equation 1's average of a sentence's words, at length 1."""
        return _unit(self(words).sum(1))

    def context(self, words: Tensor) -> Tensor:
        """The average without stop words, whose mean over a document is LeadR's context vector."""
        weights = self.content[words].float()[:, :, None]
        average: Tensor = (self(words) * weights).sum(1) / weights.sum(1).clamp(min=1)
        return average

    def topic(self, phrases: Tensor) -> Tensor:
        """Tang's tf-idf average of a sentence's phrases, at length 1."""
        return _unit((self(phrases) * self.idf[phrases].float()[:, :, None]).sum(1))

    def stretched(self, words: Tensor, resolution: int, blending: float) -> Tensor:
        """Equations 2 to 4: the words squeezed into `resolution` (R) columns, with β `blending`."""
        present = (words != PADDING).float()
        if resolution == 1:
            summed: Tensor = self(words).sum(1)
            return summed
        places = (present.cumsum(1) - 1) / (present.sum(1, keepdim=True) - 1).clamp(min=1)
        columns = torch.linspace(0, 1, resolution, device=words.device)
        weights = (1 - (columns[None, :, None] - places[:, None, :]).abs()) ** blending
        stretched: Tensor = weights @ self(words)
        return stretched.flatten(1)


def _unit(rows: Tensor) -> Tensor:
    # The offset gives a sentence with no known word a direction, and is too small to move another.
    rows = rows + 1e-5
    return rows / rows.square().sum(1, keepdim=True).sqrt()


def _projected(vectors: Floats, vocabulary: Vocabulary, seed: int) -> Floats:
    known = vectors.any(axis=1)
    with warnings.catch_warnings():
        # It warns when a user's vectors have fewer than 75 dimensions, and works all the same.
        warnings.simplefilter("ignore")
        rows = SparseRandomProjection(WIDTH, random_state=seed).fit_transform(vectors[known])
    rows = _whitened(rows, np.array(vocabulary.idf[FIRST_ENTRY:])[known])
    table = np.zeros((len(vectors), WIDTH), np.float32)
    table[known] = rows
    return table


def _whitened(rows: Floats, idf: Floats) -> Floats:
    """Centred and decorrelated, so that unrelated sentences have a cosine near 0.

    Each word counts by its tf-idf share of a typical text. The map is affine and invertible, so it
    takes nothing from the networks.
    """
    weights = np.exp(-idf) * idf + 1e-9
    centred = rows - np.average(rows, axis=0, weights=weights)
    variances, directions = np.linalg.eigh(np.cov(centred.T, aweights=weights, ddof=0))
    # The floor keeps rounding noise small where the vectors span fewer than 75 dimensions.
    scales = np.maximum(variances, variances.max() * 1e-3 + 1e-30) ** -0.5
    return np.asarray(centred @ (directions * scales) @ directions.T, np.float32)
