"""All the heads as one module, which is what `document.onnx` holds."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from leadr.model.layout import Layout
from leadr.model.overlaps import NOVELTY_KINDS, OVERLAP_KINDS, WINDOW
from leadr.predictions import QUANTILES
from leadr.summary.intro import target_distributions
from leadr_training.heads.bands import (
    masked_means,
    neighbours,
    products,
    ranges_mask,
    total,
    without_centre,
)
from leadr_training.heads.network import MARGIN as CONTEXT_MARGIN
from leadr_training.heads.network import SCORES, ContextNetwork, Outputs
from leadr_training.heads.placement import COSINE_SCALE

INPUTS = ("features", "context", "layout", "overlaps", "novelty")
OUTPUTS = ("position", "key", *SCORES, "links")
# The position and key heads see less far than the context network does.
MARGIN = CONTEXT_MARGIN

_INTRO_DECAY = 0.5
_CENTRALITY_RANGES = (1, 4, 16, WINDOW)
KEY_CUES = len(Layout) + NOVELTY_KINDS + 4 * len(_CENTRALITY_RANGES) * (OVERLAP_KINDS + 1)


class DocumentGraph(nn.Module):
    """`position` and `key` are called with one document's features, context and cues.

    With `use_position` off the context network gets zeros for the PPD, to measure what it adds.
    """

    targets: Tensor
    decay: Tensor
    ranges: Tensor

    def __init__(
        self,
        position: nn.Module,
        key: nn.Module,
        context: ContextNetwork,
        use_position: bool = True,
    ) -> None:
        super().__init__()
        self.position, self.key, self.context = position, key, context
        self.use_position = use_position
        targets = functional.normalize(torch.from_numpy(target_distributions(QUANTILES)))
        self.register_buffer("targets", targets, persistent=False)
        decay = torch.diag(_INTRO_DECAY ** torch.arange(len(targets)))
        self.register_buffer("decay", decay, persistent=False)
        self.register_buffer("ranges", ranges_mask(WINDOW, _CENTRALITY_RANGES), persistent=False)

    def forward(
        self, features: Tensor, context: Tensor, layout: Tensor, overlaps: Tensor, novelty: Tensor
    ) -> tuple[Tensor, ...]:
        """The outputs named in `OUTPUTS`, for the rows of one stretch."""
        position = torch.softmax(self.position(features, context, layout), -1)
        batch = features[None], layout[None], overlaps[None], novelty[None]
        key = torch.sigmoid(self.key(features, context, self.key_cues(*batch)[0]))
        scores, _, links = self.read(position[None], *batch)
        return position, key, *scores[0].unbind(-1), links[0]

    def read(
        self, position: Tensor, features: Tensor, layout: Tensor, overlaps: Tensor, novelty: Tensor
    ) -> Outputs:
        """The context network's outputs for a batch, given its PPDs."""
        position = position * layout[..., :1]
        cues = torch.cat([position, self._intro_scores(position)[..., None] / 3], -1)
        outputs: Outputs = self.context(
            features, cues * float(self.use_position), layout, overlaps, novelty
        )
        return outputs

    def key_cues(
        self, features: Tensor, layout: Tensor, overlaps: Tensor, novelty: Tensor
    ) -> Tensor:
        """Layout, and how much of each sentence recurs around it. Nothing here is learnt."""
        topics = features[:, None, :, : self.context.topic_width]
        cosines = products(topics * COSINE_SCALE, topics, WINDOW)
        pairs = without_centre(torch.cat([cosines, overlaps], -1), WINDOW)
        present = without_centre(neighbours(layout[..., :1], WINDOW), WINDOW).transpose(2, 3)
        means = masked_means(self.ranges * present, torch.cat([pairs, pairs * pairs], -1))
        return torch.cat([layout, novelty * 3, means * 2], -1)

    def _intro_scores(self, position: Tensor) -> Tensor:
        """LeadR's equation 5, as `leadr.summary.intro` has it."""
        steps = len(self.targets)
        similarity = position @ self.targets.T / (total(position**2)[..., None] + 1e-12).sqrt()
        ahead = neighbours(similarity, steps)[:, :, steps : 2 * steps]
        return total((ahead * self.decay).flatten(2))
