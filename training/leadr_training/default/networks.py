"""The `default` bundle's position head and key-sentence CNN."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from leadr.predictions import QUANTILES
from leadr_training.heads.graph import KEY_CUES

# The context vector is the mean over this many sentences each way.
CONTEXT_WINDOW = 16

_POSITION_WIDTH = 96
_KEY_WIDTH = 64
_KEY_DILATIONS = (1, 2, 4)


class PositionNetwork(nn.Module):
    """Small on purpose: one that memorized its training text would mislead the context heads."""

    def __init__(self, feature_width: int, context_width: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Dropout(0.1),
            nn.Linear(feature_width + context_width, _POSITION_WIDTH),
            nn.GELU(),
            nn.Linear(_POSITION_WIDTH, QUANTILES),
        )

    def forward(self, features: Tensor, context: Tensor, _layout: Tensor) -> Tensor:
        logits: Tensor = self.layers(torch.cat([features, context], -1))
        return logits


class KeyNetwork(nn.Module):
    """Tang's convolution over a window of sentences, widened to 15 by dilation."""

    def __init__(self, feature_width: int) -> None:
        super().__init__()
        self.own = nn.Sequential(nn.Dropout(0.3), nn.Linear(feature_width, _KEY_WIDTH // 2))
        self.gather = nn.Linear(_KEY_WIDTH // 2 + KEY_CUES, _KEY_WIDTH)
        self.filters = nn.ModuleList(nn.Linear(3 * _KEY_WIDTH, _KEY_WIDTH) for _ in _KEY_DILATIONS)
        self.score = nn.Linear(_KEY_WIDTH, 1)

    def forward(self, features: Tensor, _context: Tensor, cues: Tensor) -> Tensor:
        present = cues[..., :1]
        states = functional.gelu(self.gather(torch.cat([self.own(features), cues], -1))) * present
        for step, filters in zip(_KEY_DILATIONS, self.filters, strict=True):
            padded = functional.pad(states, (0, 0, step, step))
            taps = [padded[..., : -2 * step, :], states, padded[..., 2 * step :, :]]
            states = (states + functional.gelu(filters(torch.cat(taps, -1)))) * present
        logits: Tensor = self.score(states)[..., 0]
        return logits
