"""The network that reads a stretch of sentences for boundaries and for what is out of place."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from leadr.model.layout import Layout
from leadr.model.overlaps import NOVELTY_KINDS, WINDOW
from leadr.predictions import QUANTILES
from leadr_training.heads import placement
from leadr_training.heads.bands import (
    masked_means,
    neighbours,
    products,
    ranges_mask,
    total,
    window_means,
    without_centre,
)
from leadr_training.heads.placement import LINK_WIDTH, LINKS, PAIR_KINDS, PAIR_WIDTH, GapScorer

SCORES = ("boundary", "level", "stray_sentence", "stray_paragraph", "buried", "abrupt")

_WIDTH = 160
_OWN_WIDTH = 96
_NEAR = 4
_DILATIONS = (1, 2, 4, 8)
_LAST_DILATION = 1
_PARAGRAPH_WINDOW = 8
_PARAGRAPH_WIDTH = 32
_POOLED_RANGES = (6, 16, WINDOW)
# Before and after the sentence: its paragraph, the next paragraph, and its section.
_LAYOUT_MASKS = 6
_GAP_CUES = 8
_IMPOSSIBLE = -30.0

# How far a sentence's scores can depend on another sentence.
MARGIN = WINDOW + 1 + sum(_DILATIONS) + _PARAGRAPH_WINDOW + _LAST_DILATION


class Outputs(NamedTuple):
    # `[document, row, score]`, in the order of `SCORES`.
    scores: Tensor
    # `[document, row, gap]`: the log-probability that the sentence belongs in each gap within the
    # window. Its own gap is number `WINDOW`, and the last entry stands for "none of them".
    places: Tensor
    links: Tensor


class ContextNetwork(nn.Module):
    scale: Tensor
    ranges: Tensor

    def __init__(self, feature_width: int, topic_width: int) -> None:
        super().__init__()
        self.topic_width = topic_width
        # Topic vectors have unit length, and the other features unit variance.
        scale = torch.ones(feature_width)
        scale[:topic_width] = topic_width**0.5
        self.register_buffer("scale", scale, persistent=False)
        self.register_buffer("ranges", ranges_mask(WINDOW, _POOLED_RANGES), persistent=False)
        self.feature_dropout = nn.Dropout(0.15)
        self.stem = nn.Linear(feature_width, placement.LINK_FEATURES + _OWN_WIDTH)
        self.gaps = GapScorer()
        masks = 2 * len(_POOLED_RANGES) + _LAYOUT_MASKS
        cues = len(Layout) + NOVELTY_KINDS + QUANTILES + 1 + _GAP_CUES
        self.gather = nn.Linear(
            _OWN_WIDTH + 2 * _NEAR * PAIR_KINDS + masks * PAIR_WIDTH + cues, _WIDTH
        )
        self.blocks = nn.ModuleList(_Block(dilation) for dilation in _DILATIONS)
        self.to_paragraph = nn.Linear(_WIDTH, _PARAGRAPH_WIDTH)
        self.from_paragraph = nn.Linear(_PARAGRAPH_WIDTH, _WIDTH)
        self.last_block = _Block(_LAST_DILATION)
        self.norm = nn.LayerNorm(_WIDTH)
        self.scores = nn.Linear(_WIDTH, len(SCORES))
        nn.init.constant_(self.scores.bias, -3)

    def forward(
        self, features: Tensor, position: Tensor, layout: Tensor, overlaps: Tensor, novelty: Tensor
    ) -> Outputs:
        """Inputs are `[document, row, ...]`. `position` is the PPD and then the intro score."""
        present = layout[..., :1]
        stem = self.stem(self.feature_dropout(features * self.scale)) * present
        links, own = stem.split([placement.LINK_FEATURES, _OWN_WIDTH], -1)

        topics = features[..., : self.topic_width]
        around = neighbours(layout[..., placement.GAP_LAYOUT], WINDOW)
        cosines, linked = _joins(topics, links)
        likeness = _likeness(topics, present) * around[..., :1]
        pairs = without_centre(torch.cat([cosines, linked, overlaps, likeness], -1), WINDOW)
        others = without_centre(around, WINDOW)
        pair_states, odds = self.gaps(pairs, others, self._seams(pairs))
        odds = odds + _IMPOSSIBLE * (1 - _touches_a_sentence(others[..., 0]))
        places = functional.log_softmax(functional.pad(odds, (0, 1)), -1)

        paragraphs, sections = _steps_away(around[..., 2]), _steps_away(around[..., 1])
        cues = [
            functional.gelu(own),
            pairs[:, :, WINDOW - _NEAR : WINDOW + _NEAR].flatten(2),
            masked_means(self._masks(paragraphs, sections) * others[:, :, None, :, 0], pair_states),
            layout,
            novelty * 3,
            position * 3,
            _gap_cues(odds, places),
        ]
        states = self.gather(torch.cat(cues, -1))
        for block in self.blocks:
            states = block(states, present)
        states = states + self._paragraph_mean(states, paragraphs, present)
        return Outputs(self.scores(self.norm(self.last_block(states, present))), places, links)

    def _seams(self, pairs: Tensor) -> Tensor:
        """How the two sides of each gap join. Those of a sentence's own gap are two rows apart."""
        back = self.gaps.seam(pairs[:, :, WINDOW - 2 : WINDOW, : placement.SEAM_KINDS])
        across, adjacent = back.unbind(2)
        own = functional.pad(across, (0, 0, 0, 1))[:, 1:, None]
        others = neighbours(adjacent, WINDOW + 1)
        return torch.cat([others[:, :, 1 : WINDOW + 1], own, others[:, :, WINDOW + 3 :]], 2)

    def _masks(self, paragraphs: Tensor, sections: Tensor) -> Tensor:
        paragraphs, sections = without_centre(paragraphs, WINDOW), without_centre(sections, WINDOW)
        groups = torch.stack([paragraphs == 0, paragraphs == 1, sections == 0], 2).float()
        before, after = self.ranges[-2], self.ranges[-1]
        by_range = self.ranges * torch.ones_like(groups[:, :, :1])
        return torch.cat([groups * before, groups * after, by_range], 2)

    def _paragraph_mean(self, states: Tensor, paragraphs: Tensor, present: Tensor) -> Tensor:
        near = paragraphs[:, :, None, WINDOW - _PARAGRAPH_WINDOW : WINDOW + _PARAGRAPH_WINDOW + 1]
        same = (near == 0).float() * neighbours(present, _PARAGRAPH_WINDOW).transpose(2, 3)
        narrow = neighbours(functional.gelu(self.to_paragraph(states)), _PARAGRAPH_WINDOW)
        mean: Tensor = self.from_paragraph(masked_means(same, narrow))
        return mean


class _Block(nn.Module):
    """A residual, dilated convolution over three sentences."""

    def __init__(self, dilation: int) -> None:
        super().__init__()
        self.dilation = dilation
        self.norm = nn.LayerNorm(_WIDTH)
        self.mix = nn.Linear(3 * _WIDTH, _WIDTH)
        self.out = nn.Linear(_WIDTH, _WIDTH)

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        step = self.dilation
        own = self.norm(states) * present
        padded = functional.pad(own, (0, 0, step, step))
        taps = torch.cat([padded[:, : -2 * step], own, padded[:, 2 * step :]], -1)
        result: Tensor = states + self.out(functional.gelu(self.mix(taps)))
        return result


def _joins(topics: Tensor, links: Tensor) -> tuple[Tensor, Tensor]:
    roles = links.reshape(links.shape[0], -1, 2 * LINKS, LINK_WIDTH).transpose(1, 2)
    return (
        products(topics[:, None] * placement.COSINE_SCALE, topics[:, None], WINDOW),
        products(roles * placement.LINK_SCALE, placement.swap_roles(roles, 1), WINDOW),
    )


def _likeness(topics: Tensor, present: Tensor) -> Tensor:
    """How far each neighbour differs from the subject in the way that the sentence does."""
    subjects = window_means(topics, present, WINDOW)
    own = placement.distinctive(topics, subjects)
    return products(own[:, None], topics[:, None], WINDOW) - total(own * subjects)[..., None, None]


def _steps_away(starts: Tensor) -> Tensor:
    """From a band of "a unit starts here": how many units away each neighbour is."""
    units = starts.cumsum(-1)
    return (units - units[..., WINDOW : WINDOW + 1]).abs()


def _touches_a_sentence(present: Tensor) -> Tensor:
    padded = functional.pad(present, (1, 1))
    return torch.maximum(padded[..., :-1], padded[..., 1:])


def _gap_cues(odds: Tensor, places: Tensor) -> Tensor:
    """How the sentence's own place compares with the best ones near and far, and with none."""
    cues = [
        odds[..., WINDOW],
        places[..., WINDOW],
        places[..., -1],
        places[..., : WINDOW - 6].amax(-1),
        places[..., WINDOW - 6 : WINDOW - 2].amax(-1),
        places[..., WINDOW - 2 : WINDOW + 3].amax(-1),
        places[..., WINDOW + 3 : WINDOW + 7].amax(-1),
        places[..., WINDOW + 7 : -1].amax(-1),
    ]
    return torch.stack(cues, -1).clamp(min=-12) / 3
