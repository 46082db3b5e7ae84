"""Corpus -> the `paper` bundle's encoder and networks, in stages that each resume."""

import shutil
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from torch import nn

from leadr.errors import LeadrError
from leadr.model.fasttext import VOCABULARY_FILE, Fasttext, Vocabulary
from leadr_training.corpus import Corpus
from leadr_training.corpus.news import NEWS
from leadr_training.paper.encoder import SentenceEncoder
from leadr_training.paper.key import train_key
from leadr_training.paper.key_networks import Convolutional, KeyNetwork
from leadr_training.paper.options import PaperOptions
from leadr_training.paper.position import PositionModel, PositionNetwork, train_position
from leadr_training.paper.stories import Stories, passages_in, split_stories, write_stories
from leadr_training.paper.table import WordTable
from leadr_training.paper.vectors import check_vectors_file, read_vectors, train_vectors
from leadr_training.paper.vocabulary import build_vocabulary
from leadr_training.stages import claim, stage

Model = TypeVar("Model", bound=nn.Module)
FULL = PaperOptions()


@dataclass(frozen=True)
class PaperModels:
    # Holds `sentence.onnx` and the featurizer's file, and nothing else.
    folder: Path
    position: PositionNetwork
    key: KeyNetwork


def train(
    corpus: Corpus,
    work: Path,
    seed: int = 0,
    vectors: Path | None = None,
    options: PaperOptions = FULL,
) -> PaperModels:
    """Train in `work`, or pick up what an earlier call finished there."""
    run = PaperRun(corpus, work, seed, vectors, options)
    position, key = run.position(), run.key()

    def export(folder: Path) -> None:
        SentenceEncoder(position, key).export(folder / "sentence.onnx")
        shutil.copy(work / "vocabulary" / VOCABULARY_FILE, folder)

    folder = stage(work / "encoder", "Exporting the encoder", export)
    return PaperModels(folder, position.network, key.network)


class PaperRun:
    """A work folder with its text prepared. The reproductions train their variants in it too."""

    def __init__(
        self, corpus: Corpus, work: Path, seed: int, vectors: Path | None, options: PaperOptions
    ) -> None:
        if NEWS not in corpus.sets() or not corpus.has_summaries(NEWS):
            raise LeadrError(
                f"{corpus.folder}: the papers' models learn from news stories with highlights, "
                f"and there is no set `{NEWS}` to train on"
            )
        if vectors:
            check_vectors_file(vectors)
        source = vectors and f"{vectors.name}, {vectors.stat().st_size} bytes"
        identity = {"corpus": corpus.fingerprint(), "seed": seed, "vectors": source}
        claim(work, identity | asdict(options))
        self.corpus, self.work, self.seed, self.options = corpus, work, seed, options

        # This comes first because it reads every story, so a malformed one stops the run early.
        self.sentences = stage(
            work / "sentences",
            "Splitting the stories",
            lambda folder: split_stories(corpus, options.stories, folder),
        )
        text = stage(
            work / "vocabulary",
            "Choosing words and phrases",
            lambda folder: build_vocabulary(corpus, options, folder),
        )
        self.featurizer = Fasttext(text)
        self.table = self._table(text, self.featurizer.vocabulary, vectors)

    def stories(self, split: str) -> Stories:
        def encode(folder: Path) -> None:
            write_stories(passages_in(self.sentences, split), self.featurizer, self.table, folder)

        return Stories(stage(self.work / f"ids-{split}", f"Encoding the {split} stories", encode))

    def position(self) -> PositionModel:
        epochs = self.options.position_epochs
        return self.trained("position", lambda: PositionModel(self.table), train_position, epochs)

    def key(self) -> Convolutional:
        epochs = self.options.key_epochs
        return self.trained("key", lambda: Convolutional(self.table), train_key, epochs)

    def trained(
        self,
        name: str,
        create: Callable[[], Model],
        teach: Callable[[Model, Stories, Stories, int, int], None],
        epochs: int,
    ) -> Model:
        """The model kept under this name, trained first if need be."""

        def build(folder: Path) -> None:
            # Seeded here, so that a resumed run gives what an unbroken one would.
            torch.manual_seed(self.seed)
            model = create()
            teach(model, self.stories("train"), self.stories("dev"), epochs, self.seed)
            weights = {k: v for k, v in model.state_dict().items() if not k.startswith("table.")}
            torch.save(weights, folder / "weights.pt")

        folder = stage(self.work / name, f"Training the model `{name}`", build)
        model = create()
        table = self.table.state_dict(prefix="table.")
        model.load_state_dict(torch.load(folder / "weights.pt") | table)
        return model.eval()

    def _table(self, text: Path, vocabulary: Vocabulary, published: Path | None) -> WordTable:
        def gather(folder: Path) -> None:
            if published:
                vectors = read_vectors(published, vocabulary)
            else:
                vectors = train_vectors(text, self.options.vector_epochs, folder)
            np.save(folder / "vectors.npy", vectors)

        folder = stage(self.work / "vectors", "Making the word vectors", gather)
        return WordTable(vocabulary, np.load(folder / "vectors.npy"), self.seed)
