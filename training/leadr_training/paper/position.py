"""LeadR's position model (sections 3.1, 3.2 and 4.3 of the paper)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from leadr.model.fasttext import PADDING
from leadr.predictions import QUANTILES
from leadr_training.paper.fitting import DEV_SENTENCES, best_device, fit
from leadr_training.paper.stories import Rows, Stories
from leadr_training.paper.table import WIDTH, WordTable

_BATCH = 256
_EMBEDDED_AT_ONCE = 16 * _BATCH
# The paper's "a = 10" is a divisor.
_LEAK = 0.1
_SCALE_SENTENCES = 2000


@dataclass(frozen=True)
class PositionSettings:
    """The defaults are the best values of the paper's Table 2."""

    resolution: int = 5
    blending: int = 6
    quantiles: int = QUANTILES
    learning_rate: float = 3e-3
    layers: tuple[int, int] = (100, 25)
    # The paper's ablation: a plain average of the words. It needs `resolution` 1.
    averaged: bool = False


PUBLISHED = PositionSettings()


class PositionNetwork(nn.Module):
    """A document's rows of `sentence.onnx` -> logits of each sentence's quantile."""

    def __init__(self, settings: PositionSettings = PUBLISHED) -> None:
        super().__init__()
        self.columns = slice(WIDTH, WIDTH * (1 + settings.resolution))
        first, second = settings.layers
        self.layers = nn.Sequential(
            nn.Linear(WIDTH * (settings.resolution + 1), first),
            nn.LeakyReLU(_LEAK),
            nn.Linear(first, second),
            nn.LeakyReLU(_LEAK),
            nn.Linear(second, settings.quantiles),
        )

    def forward(self, features: Tensor, context: Tensor, layout: Tensor) -> Tensor:
        return self.logits(features[:, self.columns], context)

    def logits(self, embedded: Tensor, context: Tensor) -> Tensor:
        logits: Tensor = self.layers(torch.cat([embedded, context], 1))
        return logits


class PositionModel(nn.Module):
    """The sentence embedding with its network: word ids and context -> logits."""

    scale: Tensor

    def __init__(self, table: WordTable, settings: PositionSettings = PUBLISHED) -> None:
        super().__init__()
        self.table, self.settings = table, settings
        self.network = PositionNetwork(settings)
        # One factor that brings the embedding to unit variance, whatever R and β.
        self.register_buffer("scale", torch.ones(()))

    def forward(self, words: Tensor, context: Tensor) -> Tensor:
        return self.network.logits(self.embed(words), context)

    def embed(self, words: Tensor) -> Tensor:
        embedded = self.table.stretched(words, self.settings.resolution, self.settings.blending)
        if self.settings.averaged:
            embedded = embedded / (words != PADDING).sum(1, keepdim=True)
        return embedded * self.scale


def train_position(
    model: PositionModel, train: Stories, dev: Stories, epochs: int, seed: int
) -> None:
    random, device = np.random.default_rng(seed), best_device()
    sample = random.integers(len(train), size=_SCALE_SENTENCES)
    model.scale /= model.embed(train.words.padded(sample)).std().clamp(min=1e-6)
    model.to(device)

    def losses(stories: Stories, order: Rows) -> Iterator[Tensor]:
        for rows in _pieces(order, _EMBEDDED_AT_ONCE):
            columns = (
                _embedded(model, stories, rows),
                torch.from_numpy(stories.context[stories.story_of(rows)]),
                torch.from_numpy(stories.quantile_of(rows, model.settings.quantiles)),
            )
            batches = (torch.split(column.to(device), _BATCH) for column in columns)
            for embedded, context, quantiles in zip(*batches, strict=True):
                logits = model.network.logits(embedded, context)
                yield functional.cross_entropy(logits, quantiles, reduction="none")

    def epoch_losses() -> Iterator[Tensor]:
        return (batch.mean() for batch in losses(train, random.permutation(len(train))))

    def dev_loss() -> float:
        return torch.cat([*losses(dev, np.arange(min(len(dev), DEV_SENTENCES)))]).mean().item()

    optimizer = torch.optim.Adam(model.parameters(), model.settings.learning_rate)
    fit(model, optimizer, epochs, epoch_losses, dev_loss)


def _embedded(model: PositionModel, stories: Stories, rows: Rows) -> Tensor:
    """Sentences of like length are embedded together, as padding would treble the work."""
    by_length = np.argsort(stories.words.lengths[rows], kind="stable")
    groups = (stories.words.padded(group) for group in _pieces(rows[by_length], _BATCH))
    embedded = torch.cat([model.embed(words.to(model.scale.device)) for words in groups])
    return embedded[torch.from_numpy(np.argsort(by_length))]


def _pieces(rows: Rows, size: int) -> Iterator[Rows]:
    return (rows[start : start + size] for start in range(0, len(rows), size))
