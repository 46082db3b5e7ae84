"""The trained models as summarizers, of the same call shape as the baselines."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from leadr.model.fasttext import PADDING
from leadr.predictions import Floats
from leadr.summary.intro import intro_scores, select_spans
from leadr_training.paper.key_networks import KeyModel
from leadr_training.paper.position import PositionModel
from leadr_training.paper.stories import padded_ids
from leadr_training.paper.training import PaperRun
from leadr_training.summarizers import Passage, Summarizer

Positions = Callable[[Passage], Floats]

# At λ = 0 all first spans tie and the passage's start wins, which is Lead. The paper's row
# for λ = 0 equals LeadR's on one story, so there the intro score must have broken that tie.
_LEAST_BALANCE = 1e-6


class _Encoded(NamedTuple):
    words: Tensor
    phrases: Tensor
    # Of the whole passage, as the summarizer is not told where one story ends.
    context: Tensor
    # Scaled by length as the product scales them, so that a span averages over its words.
    meanings: Floats


class Reader:
    """Encodes each passage once for all the models that read it."""

    def __init__(self, run: PaperRun) -> None:
        self._run = run
        self._encoded = cache(self._encode)

    def positions(self, model: PositionModel) -> Positions:
        @cache
        @torch.no_grad()
        def of(passage: Passage) -> Floats:
            encoded = self._encoded(passage)
            context = encoded.context.expand(len(passage.sentences), -1)
            positions: Floats = model(encoded.words.int(), context).softmax(1).numpy()
            return positions

        return of

    def leadr(
        self, positions: Positions, decay: float = 0.5, span: int = 3, balance: float = 0.7
    ) -> Summarizer:
        balance = max(balance, _LEAST_BALANCE)

        def summarize(passage: Passage, count: int) -> list[int]:
            scores = intro_scores(positions(passage), decay)
            return select_spans(scores, self._encoded(passage).meanings, count, span, balance)

        return summarize

    def key_sentences(self, model: KeyModel) -> Summarizer:
        """The sentences with the highest scores, and nothing done about redundancy."""

        @torch.no_grad()
        def summarize(passage: Passage, count: int) -> list[int]:
            logits = model.network.along(model(self._encoded(passage).phrases.int())).numpy()
            return sorted(np.argsort(-logits, kind="stable")[:count].tolist())

        return summarize

    def _encode(self, passage: Passage) -> _Encoded:
        table = self._run.table
        words, phrases = padded_ids(self._run.featurizer, passage.sentences)
        meanings = table.meaning(words) * (words != PADDING).sum(1, keepdim=True)
        return _Encoded(
            words.to(torch.uint16),
            phrases.to(torch.uint16),
            table.context(words).mean(0),
            meanings.numpy(),
        )
