"""How well a sentence fits each gap between other sentences."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from leadr.model.layout import Layout
from leadr.model.overlaps import OVERLAP_KINDS
from leadr_training.heads.bands import total

# Learnt, asymmetric similarities: "this could follow that".
LINKS = 4
LINK_WIDTH = 48
LINK_FEATURES = 2 * LINKS * LINK_WIDTH
# For two sentences wherever they stand: the cosine of their topics, and the links both ways.
SEAM_KINDS = 1 + 2 * LINKS
# For a sentence and a neighbour: also their word overlaps, and their likeness beyond the subject.
PAIR_KINDS = SEAM_KINDS + OVERLAP_KINDS + 1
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
        self.seam = nn.Linear(SEAM_KINDS, _GAP_WIDTH, bias=False)
        self.score = nn.Linear(_GAP_WIDTH, 1)

    def forward(self, pairs: Tensor, layout: Tensor, seams: Tensor) -> tuple[Tensor, Tensor]:
        """From `[document, row, neighbour, kind]`: a state a neighbour, and a score a gap.

        There is one gap more than there are neighbours, and each sees two neighbours on each side.
        `seams` has been through `seam`, and tells how well a gap's two sides join as they are: a
        sentence that is taken from its place leaves a poor join behind.
        """
        states = functional.relu(self.pair(torch.cat([pairs, layout], -1))) * layout[..., :1]
        gaps = functional.relu(self.gap(states.permute(0, 3, 1, 2)).permute(0, 2, 3, 1) + seams)
        return states, self.score(gaps)[..., 0]


class PlaceGraph(nn.Module):
    """`place.onnx`: the same scores for one sentence, row 0, over a much longer stretch."""

    def __init__(self, gaps: GapScorer) -> None:
        super().__init__()
        self.gaps = gaps

    def forward(self, topics: Tensor, links: Tensor, layout: Tensor, overlaps: Tensor) -> Tensor:
        links = links.reshape(-1, 2 * LINKS, LINK_WIDTH)
        swapped = swap_roles(links, 1)

        def joins(own: slice, other: slice) -> Tensor:
            cosines = (topics[own] * topics[other]).sum(-1, keepdim=True) * COSINE_SCALE
            return torch.cat([cosines, (links[own] * swapped[other]).sum(-1) * LINK_SCALE], 1)

        subject = topics.mean(0, keepdim=True)
        likeness = (topics[1:] - subject) @ distinctive(topics[:1], subject).T
        pairs = torch.cat([joins(slice(1), slice(1, None)), overlaps, likeness], 1)
        seams = functional.pad(self.gaps.seam(joins(slice(2, None), slice(1, -1))), (0, 0, 1, 1))
        odds: Tensor = self.gaps(pairs[None, None], layout[None, None, :, GAP_LAYOUT], seams)[1]
        return odds[0, 0]


def distinctive(topics: Tensor, subjects: Tensor) -> Tensor:
    """The direction in which a topic differs from the mean around it.

    A plain cosine is high for any two sentences on the document's subject.
    """
    differences = topics - subjects
    return differences * 6 / (total(differences**2)[..., None].sqrt() + 0.05)


def swap_roles(links: Tensor, axis: int) -> Tensor:
    """Half of the links speak for a sentence as the earlier of two, and half as the later."""
    as_earlier, as_later = torch.split(links, LINKS, axis)
    return torch.cat([as_later, as_earlier], axis)
