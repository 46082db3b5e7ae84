"""Tang's two key-sentence models: a feed-forward network, and the CNN that leadr ships."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from leadr.model.fasttext import PADDING
from leadr_training.paper.table import WIDTH, WordTable

WINDOW = 7
_FILTER_SIZES = (3, 4, 5)
_FILTERS = 128
_POOLED = len(_FILTER_SIZES) * _FILTERS
_HIDDEN = 256
_DROPOUT = 0.3
# Large beside the other inputs, or hundreds of them would drown it.
_PRESENT = 5.0


class WindowNetwork(nn.Module):
    """Scores each sentence from the vectors of the `window` sentences centred on it.

    The first layer is a convolution over sentences, which is also a dense layer over the window's
    vectors laid end to end.
    """

    def __init__(self, width: int, window: int, layers: tuple[int, ...]) -> None:
        super().__init__()
        self.window = window
        self.across = nn.Conv1d(width + 1, layers[0], window, padding=window // 2)
        self.rest = nn.Sequential()
        for inputs, outputs in zip(layers, (*layers[1:], 1), strict=True):
            self.rest.extend(nn.Sequential(nn.ReLU(), nn.Linear(inputs, outputs)))

    def along(self, vectors: Tensor) -> Tensor:
        """The logits of one document, given its sentences in order."""
        logits: Tensor = self.rest(self.across(_marked(vectors).T[None])[0].T)
        return logits[:, 0]

    def at(self, vectors: Tensor, windows: Tensor) -> Tensor:
        """The logits of some windows: rows of indices into `vectors`, with -1 past an edge."""
        vectors = _marked(functional.dropout(vectors, _DROPOUT, self.training))
        gathered = functional.pad(vectors, (0, 0, 0, 1))[windows].transpose(1, 2).flatten(1)
        first = functional.linear(gathered, self.across.weight.flatten(1), self.across.bias)
        logits: Tensor = self.rest(first)
        return logits[:, 0]


class KeyNetwork(WindowNetwork):
    """A document's rows of `sentence.onnx` -> the logit that each sentence is a key sentence."""

    def __init__(self) -> None:
        super().__init__(_POOLED, WINDOW, (_FILTERS, _HIDDEN))

    def forward(self, features: Tensor, context: Tensor, layout: Tensor) -> Tensor:
        return self.along(features[:, -_POOLED:])


class Convolutional(nn.Module):
    """Called on phrase ids, it gives the sentence vectors that `network` takes."""

    def __init__(self, table: WordTable) -> None:
        super().__init__()
        self.table = table
        self.filters = nn.ModuleList(nn.Conv1d(WIDTH, _FILTERS, size) for size in _FILTER_SIZES)
        self.standardize = nn.BatchNorm1d(_POOLED, affine=False, momentum=0.02)
        self.network = KeyNetwork()

    def forward(self, phrases: Tensor) -> Tensor:
        vectors: Tensor = self.standardize(self.pooled(phrases))
        return vectors

    def pooled(self, phrases: Tensor) -> Tensor:
        vectors = self.table(phrases).transpose(1, 2)
        # Each phrase starts one window, so a sentence of any length has a maximum, and the same
        # one however much it is padded.
        absent = (phrases == PADDING).float()[:, None, :] * 1e4
        maxima = [
            (convolve(functional.pad(vectors, (0, size - 1))) - absent).max(2).values
            for size, convolve in zip(_FILTER_SIZES, self.filters, strict=True)
        ]
        return torch.cat(maxima, 1).relu()


class FeedForward(nn.Module):
    """The same interface, over tf-idf averages."""

    def __init__(self, table: WordTable, window: int = WINDOW) -> None:
        super().__init__()
        self.table = table
        self.standardize = nn.BatchNorm1d(WIDTH, affine=False, momentum=0.02)
        self.network = WindowNetwork(WIDTH, window, (_HIDDEN,))

    def forward(self, phrases: Tensor) -> Tensor:
        vectors: Tensor = self.standardize(self.pooled(phrases))
        return vectors

    def pooled(self, phrases: Tensor) -> Tensor:
        return self.table.topic(phrases)


KeyModel = Convolutional | FeedForward


def _marked(vectors: Tensor) -> Tensor:
    """A constant column tells a sentence from the zeros past a document's edge."""
    return functional.pad(vectors, (0, 1), value=_PRESENT)
