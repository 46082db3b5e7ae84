"""How well a sentence fits each gap between other sentences."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from leadr.model.layout import Layout
from leadr.model.overlaps import OVERLAP_KINDS

# Learnt, asymmetric similarities: "this could follow that".
LINKS = 4
LINK_WIDTH = 48
LINK_FEATURES = 2 * LINKS * LINK_WIDTH
# For a pair of sentences: the cosine of their topics, the links both ways, the word overlaps.
PAIR_KINDS = 1 + 2 * LINKS + OVERLAP_KINDS
LINK_SCALE = LINK_WIDTH**-0.5
COSINE_SCALE = 3

GAP_LAYOUT = [Layout.PRESENT, Layout.HEADING, Layout.STARTS_PARAGRAPH, Layout.ENDS_IN_COLON]
PAIR_WIDTH = 16
_GAP_WIDTH = 16


class GapScorer(nn.Module):
    """Scores are log-odds against the sentence having no place among these gaps."""

    def __init__(self) -> None:
        super().__init__()
        self.pair = nn.Linear(PAIR_KINDS + len(GAP_LAYOUT), PAIR_WIDTH)
        self.gap = nn.Conv2d(PAIR_WIDTH, _GAP_WIDTH, (1, 4), padding=(0, 2))
        self.score = nn.Linear(_GAP_WIDTH, 1)

    def forward(self, pairs: Tensor, layout: Tensor) -> tuple[Tensor, Tensor]:
        """From `[document, row, neighbour, kind]`: a state a neighbour, and a score a gap.

        There is one gap more than there are neighbours, and each sees two neighbours on each side.
        """
        states = functional.relu(self.pair(torch.cat([pairs, layout], -1))) * layout[..., :1]
        gaps = functional.relu(self.gap(states.permute(0, 3, 1, 2))).permute(0, 2, 3, 1)
        return states, self.score(gaps)[..., 0]


class PlaceGraph(nn.Module):
    """`place.onnx`: the same scores for one sentence, row 0, over a much longer stretch."""

    def __init__(self, gaps: GapScorer) -> None:
        super().__init__()
        self.gaps = gaps

    def forward(self, topics: Tensor, links: Tensor, layout: Tensor, overlaps: Tensor) -> Tensor:
        cosines = topics[1:] @ topics[:1].T * COSINE_SCALE
        links = links.reshape(-1, 2 * LINKS, LINK_WIDTH)
        linked = (swap_roles(links[1:], 1) * links[:1]).sum(-1) * LINK_SCALE
        pairs = torch.cat([cosines, linked, overlaps], 1)
        odds: Tensor = self.gaps(pairs[None, None], layout[None, None, :, GAP_LAYOUT])[1]
        return odds[0, 0]


def swap_roles(links: Tensor, axis: int) -> Tensor:
    """Half of the links speak for a sentence as the earlier of two, and half as the later."""
    as_earlier, as_later = torch.split(links, LINKS, axis)
    return torch.cat([as_later, as_earlier], axis)
