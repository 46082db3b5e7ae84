"""What a run starts from: an encoder's files, and heads that are new or already trained."""

import shutil
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch import nn

from leadr.model import lexicon
from leadr.model.bundle import load_bundle
from leadr.model.encoder import Encoder
from leadr.sentences import split_sentences
from leadr.words import content_stems
from leadr_training import paper
from leadr_training.corpus import Corpus
from leadr_training.default import networks
from leadr_training.default.transformer import build_encoder
from leadr_training.export import HEAD_FILES, load_heads
from leadr_training.heads.graph import DocumentGraph
from leadr_training.heads.network import ContextNetwork
from leadr_training.recipe import Recipe
from leadr_training.samples import sample, shuffled_start
from leadr_training.stages import stage

_SENTENCES_TO_PROJECT = 3500
_WORDS_TO_COUNT = 1_000_000


@dataclass(frozen=True)
class Foundation:
    # The files of the bundle that training does not change.
    folder: Path
    featurizer: str
    graph: DocumentGraph
    context_width: int
    # For the manifest.
    origin: dict[str, Any]

    @property
    def context_window(self) -> int | None:
        return networks.CONTEXT_WINDOW if self.featurizer == "wordpiece" else None


def foundation_for(recipe: Recipe, corpus: Corpus) -> Foundation:
    if recipe.base:
        return _from_bundle(recipe, recipe.base)
    if recipe.architecture == "paper":
        return _paper(recipe, corpus)
    return _default(recipe, corpus)


def _default(recipe: Recipe, corpus: Corpus) -> Foundation:
    def build(folder: Path) -> None:
        paragraphs = _paragraphs(corpus, recipe.scale)
        Random(recipe.seed).shuffle(paragraphs)
        first = paragraphs[:_SENTENCES_TO_PROJECT]
        sentences = [sentence for text in first for sentence in split_sentences(text)]
        count = min(len(sentences), _SENTENCES_TO_PROJECT)
        build_encoder(recipe.encoder, Random(recipe.seed).sample(sentences, count), folder)
        write_stems(paragraphs, folder)

    folder = stage(recipe.work / "encoder", "Quantizing the encoder", build)
    # A folder's path would tell of the machine that it was on.
    name = Path(recipe.encoder).name if Path(recipe.encoder).is_dir() else recipe.encoder
    return _assemble(recipe, folder, "wordpiece", {"encoder": name})


def _paper(recipe: Recipe, corpus: Corpus) -> Foundation:
    options = paper.PaperOptions(stories=recipe.stories)
    models = paper.train(corpus, recipe.work / "paper", recipe.seed, recipe.vectors, options)

    def build(folder: Path) -> None:
        shutil.copytree(models.folder, folder, dirs_exist_ok=True)
        write_stems(_paragraphs(corpus, recipe.scale), folder)

    folder = stage(recipe.work / "encoder", "Counting words", build)
    vectors = recipe.vectors.name if recipe.vectors else "trained on the corpus"
    origin = {"encoder": f"fastText vectors, {vectors}"}
    return _assemble(recipe, folder, "fasttext", origin, (models.position, models.key))


def _from_bundle(recipe: Recipe, base: str) -> Foundation:
    bundle = load_bundle(base)
    manifest = bundle.manifest

    def build(folder: Path) -> None:
        for name in manifest.files.keys() - HEAD_FILES:
            shutil.copy(bundle.folder / name, folder)

    folder = stage(recipe.work / "encoder", "Copying the encoder", build)
    origin = {"encoder": manifest.training.get("encoder"), "adapted_from": manifest.training}
    foundation = _assemble(recipe, folder, manifest.featurizer, origin)
    load_heads(foundation.graph, bundle.folder)
    return foundation


def _assemble(
    recipe: Recipe,
    folder: Path,
    featurizer: str,
    origin: dict[str, Any],
    trained: tuple[nn.Module, nn.Module] | None = None,
) -> Foundation:
    features, meaning, context = map(len, Encoder(folder, featurizer).vectors("width"))
    torch.manual_seed(recipe.seed)
    position, key = trained or (
        (networks.PositionNetwork(features, context), networks.KeyNetwork(features))
        if featurizer == "wordpiece"
        else (paper.PositionNetwork(), paper.KeyNetwork())
    )
    graph = DocumentGraph(position, key, ContextNetwork(features, meaning), recipe.use_position)
    return Foundation(folder, featurizer, graph.eval(), context, origin)


def write_stems(paragraphs: list[str], folder: Path) -> None:
    """The commonest stems first, by the number of paragraphs that use them."""
    uses = Counter(stem for text in paragraphs for stem in dict.fromkeys(content_stems(text)))
    ranked = "".join(f"{stem}\n" for stem, _ in uses.most_common(lexicon.RANKED_STEMS))
    (folder / lexicon.FILE_NAME).write_text(ranked, encoding="utf-8", newline="\n")


def _paragraphs(corpus: Corpus, scale: float) -> list[str]:
    """About as much of each prose set, so that no one subject's words count as common."""
    return [
        text
        for name in filter(corpus.is_prose, corpus.sets())
        for article in shuffled_start(sample(corpus, name, "train", scale), _WORDS_TO_COUNT)
        for part in article.parts
        for text in part.paragraphs
    ]
