"""The `paper` bundle's `sentence.onnx`."""

from pathlib import Path

import torch
from torch import Tensor, nn

from leadr.model.fasttext import UNKNOWN
from leadr_training.onnx_export import export_graph
from leadr_training.paper.key_networks import Convolutional
from leadr_training.paper.position import PositionModel


class SentenceEncoder(nn.Module):
    """One sentence's ids -> features, meaning and context.

    The features are the topic vector (75), LeadR's embedding (375) and Tang's maxima (384).
    """

    def __init__(self, position: PositionModel, key: Convolutional) -> None:
        super().__init__()
        self.position, self.key = position, key

    def forward(self, words: Tensor, phrases: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        table, words, phrases = self.position.table, words[None], phrases[None]
        parts = [table.topic(phrases), self.position.embed(words), self.key(phrases)]
        return torch.cat(parts, 1)[0], table.meaning(words)[0], table.context(words)[0]

    def export(self, path: Path) -> None:
        inputs = {"words": torch.full((7,), UNKNOWN), "phrases": torch.full((6,), UNKNOWN)}
        export_graph(self.eval(), inputs, ["features", "meaning", "context"], path)
