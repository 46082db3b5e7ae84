"""News stories as sentences, and as ids on disk, so that memory does not grow with the corpus."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from leadr.errors import LeadrError
from leadr.model.fasttext import PADDING, Fasttext
from leadr_training.corpus import SPLITS, Corpus
from leadr_training.corpus.news import NEWS
from leadr_training.paper.table import WIDTH, WordTable
from leadr_training.stages import track
from leadr_training.summarizers import Passage

Rows = NDArray[np.int64]

# What is kept of a split, one file each, and the type of its numbers.
_COLUMNS = {
    "words": np.uint16,
    "words_lengths": np.uint8,
    "phrases": np.uint16,
    "phrases_lengths": np.uint8,
    "likeness": np.float32,
    "lengths": np.int64,
    "context": np.float32,
}


def split_stories(corpus: Corpus, limit: int | None, folder: Path) -> None:
    """Split each story with the product's parser. `passages_in` reads the result."""
    for split in SPLITS:
        kept = 0
        with (folder / f"{split}.sentences").open("w", encoding="utf-8") as lines:
            for article in track(islice(corpus.articles(NEWS, split), limit), f"{split} stories"):
                sentences = [sentence.text for sentence in article.document().sentences]
                # The full corpus has about a hundred stories with no text.
                if sentences and article.summary:
                    lines.write(json.dumps([sentences, article.summary]) + "\n")
                    kept += 1
        if not kept and split != "test":
            raise LeadrError(f"{corpus.folder}: {NEWS} has no {split} story with a summary")


def passages_in(folder: Path, split: str) -> Iterator[Passage]:
    with (folder / f"{split}.sentences").open(encoding="utf-8") as lines:
        for line in lines:
            yield Passage(*map(tuple, json.loads(line)))


def padded_ids(featurizer: Fasttext, texts: Sequence[str]) -> tuple[Tensor, Tensor]:
    """The words and the phrases of some sentences, as `WordTable` takes them."""
    inputs = [featurizer(text) for text in texts]
    words, phrases = (
        pad_sequence([torch.from_numpy(ids[name]) for ids in inputs], True, PADDING)
        for name in ("words", "phrases")
    )
    return words, phrases


def write_stories(
    passages: Iterable[Passage], featurizer: Fasttext, table: WordTable, folder: Path
) -> None:
    with ExitStack() as stack:
        files = {name: stack.enter_context((folder / name).open("wb")) for name in _COLUMNS}
        for passage in track(passages, "stories encoded"):
            count = len(passage.sentences)
            words, phrases = padded_ids(featurizer, passage.sentences + passage.reference)
            topics = table.topic(phrases)
            words, phrases = words[:count], phrases[:count]
            columns = {
                "words": words[words != PADDING],
                "words_lengths": (words != PADDING).sum(1),
                "phrases": phrases[phrases != PADDING],
                "phrases_lengths": (phrases != PADDING).sum(1),
                "likeness": (topics[:count] @ topics[count:].T).amax(1),
                "lengths": torch.tensor([count]),
                "context": table.context(words).mean(0),
            }
            for name, values in columns.items():
                files[name].write(values.numpy().astype(_COLUMNS[name]).tobytes())


class Stories:
    """One split. A row is a sentence, counted through all its stories."""

    def __init__(self, folder: Path) -> None:
        def mapped(name: str) -> NDArray[Any]:
            return np.asarray(np.memmap(folder / name, _COLUMNS[name], "r"))

        self.words = _Ragged(mapped("words"), mapped("words_lengths"))
        self.phrases = _Ragged(mapped("phrases"), mapped("phrases_lengths"))
        # For each row, its greatest cosine with one of the story's highlights.
        self.likeness = mapped("likeness")
        # For each story: its number of sentences, first row and context vector.
        self.lengths = mapped("lengths")
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.context = mapped("context").reshape(-1, WIDTH)

    def __len__(self) -> int:
        return len(self.likeness)

    def story_of(self, rows: Rows) -> Rows:
        return np.searchsorted(self.starts, rows, side="right") - 1

    def rows_of(self, story: int) -> Rows:
        return np.arange(self.starts[story], self.starts[story] + self.lengths[story])

    def quantile_of(self, rows: Rows, quantiles: int) -> Rows:
        stories = self.story_of(rows)
        return np.asarray((rows - self.starts[stories]) * quantiles // self.lengths[stories])


class _Ragged:
    def __init__(self, ids: NDArray[np.uint16], lengths: NDArray[np.uint8]) -> None:
        self._ids, self.lengths = ids, lengths
        self._ends = np.cumsum(lengths, dtype=np.int64)

    def padded(self, rows: Rows) -> Tensor:
        lengths = self.lengths[rows].astype(np.int64)[:, None]
        steps = np.arange(lengths.max())
        places = self._ends[rows, None] - lengths + np.minimum(steps, lengths - 1)
        return torch.from_numpy(np.where(steps < lengths, self._ids[places], PADDING).astype(int))
