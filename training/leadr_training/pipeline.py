"""Corpus -> bundle. Each step keeps its result in the work folder, so a rerun resumes."""

import shutil
from dataclasses import asdict, replace
from itertools import chain
from pathlib import Path

from leadr.errors import LeadrError
from leadr.model import manifest
from leadr.model.bundle import Bundle, load_bundle
from leadr.model.manifest import Manifest, checksum
from leadr_training import calibration
from leadr_training.card import CARD_FILE, model_card
from leadr_training.corpus import Corpus
from leadr_training.default.key_sentences import train_key
from leadr_training.export import export_heads
from leadr_training.fitting import Schedule
from leadr_training.foundation import Foundation, foundation_for
from leadr_training.heads.graph import MARGIN
from leadr_training.heads.training import CONTEXT_EXCEPTIONS, train_context, train_position
from leadr_training.real_documents import real_documents
from leadr_training.recipe import Recipe
from leadr_training.samples import sample
from leadr_training.stages import claim, say, stage
from leadr_training.texts import Texts, text_sets
from leadr_training.vector_store import StoredEncoder

_EPOCHS = 12
_ADAPTING_EPOCHS = 4
# Averaged word vectors are alike even for sentences that have nothing in common.
_UNRELATED = {"wordpiece": 0.22, "fasttext": 0.35}
# They also tell less of one sentence than of a paragraph, so paragraphs would take the budget.
_PARAGRAPH_DOUBT = {"wordpiece": 0.0, "fasttext": 0.8}


def train_bundle(recipe: Recipe) -> None:
    corpus = Corpus(recipe.corpus)
    _check_output(recipe.output)
    if not text_sets(corpus):
        raise LeadrError(f"{corpus.folder}: has no set with a train split")
    settings = asdict(recipe) | {"corpus": corpus.fingerprint(), "output": None, "work": None}
    claim(recipe.work, settings)
    foundation = foundation_for(recipe, corpus)
    encoder = StoredEncoder(foundation.folder, foundation.featurizer, recipe.work / "vectors")

    def write_model(folder: Path) -> None:
        texts = Texts(corpus, encoder, foundation.context_window, recipe.scale)
        _train_heads(recipe, foundation, texts)
        write_uncalibrated(recipe, foundation, texts.summary(), folder)

    model = stage(recipe.work / "model", "Training the heads", write_model)

    def write_bundle(folder: Path) -> None:
        bundle = Bundle(model)
        bundle.encoder = encoder
        final = _calibrated(recipe, corpus, bundle)
        encoder.save()
        shutil.copytree(model, folder, dirs_exist_ok=True)
        (folder / manifest.FILE_NAME).write_text(final.to_json(), encoding="utf-8")
        (folder / CARD_FILE).write_text(model_card(recipe.output.name, final), encoding="utf-8")

    _publish(stage(recipe.work / "bundle", "Calibrating", write_bundle), recipe.output)
    say(f"Wrote {recipe.output}")


def write_uncalibrated(
    recipe: Recipe, foundation: Foundation, sets: dict[str, dict[str, int]], folder: Path
) -> None:
    shutil.copytree(foundation.folder, folder, dirs_exist_ok=True)
    export_heads(foundation.graph, foundation.context_width, folder)
    training = {"seed": recipe.seed, "epochs": _epochs(recipe), "sets": sets}
    draft = Manifest(
        featurizer=foundation.featurizer,
        reach=foundation.context_window and MARGIN,
        margin=MARGIN,
        context_window=foundation.context_window,
        thresholds=calibration.floor_thresholds(),
        placement={"sentence": 0.5, "paragraph": 0.5},
        unrelated=_UNRELATED[foundation.featurizer],
        paragraph_doubt=_PARAGRAPH_DOUBT[foundation.featurizer],
        files={file.name: checksum(file) for file in sorted(folder.iterdir())},
        training=foundation.origin | training | {"uses_position": recipe.use_position},
    )
    (folder / manifest.FILE_NAME).write_text(draft.to_json(), encoding="utf-8")


def _train_heads(recipe: Recipe, foundation: Foundation, texts: Texts) -> None:
    graph, seed, work = foundation.graph, recipe.seed, recipe.work
    if recipe.base:
        # Gentle enough that a small folder shifts the heads without making them forget.
        position, context = Schedule(2, 2e-4, 0, seed), Schedule(_epochs(recipe), 1e-4, 0, seed)
    else:
        position = Schedule(2, 2e-3, 0.5, seed)
        context = Schedule(_epochs(recipe), 2.5e-3, 0.25, seed, CONTEXT_EXCEPTIONS)
    is_new_default = not recipe.base and recipe.architecture == "default"
    prose = texts.prose()
    if is_new_default or recipe.base:
        train_position(graph, texts.pool, [*chain(*prose.values())], position, work)
    train_context(graph, texts.pool, prose, context, work / "context.pt")
    if is_new_default:
        key = Schedule(3, 3e-3, 0.3, seed, {"own": (1, 10)})
        train_key(graph, texts.pool, texts.summarized(), key, work)


def _calibrated(recipe: Recipe, corpus: Corpus, bundle: Bundle) -> Manifest:
    sets = {
        name: [article.document() for article in sample(corpus, name, "dev")]
        for name in text_sets(corpus)
    }
    if recipe.documents:
        sets["real files"] = real_documents(recipe.documents, held_out=False)
    words = sum(document.words for document in chain(*sets.values()))
    if recipe.base and words < calibration.FEWEST_WORDS:
        say(f"Keeping the thresholds of {recipe.base}: {words:,} words are too few to set new ones")
        base = load_bundle(recipe.base).manifest
        return replace(
            bundle.manifest,
            thresholds=base.thresholds,
            placement=base.placement,
            paragraph_doubt=base.paragraph_doubt,
        )
    if not words:
        raise LeadrError(f"{corpus.folder}: has no dev split to calibrate on")
    return calibration.calibrated(bundle, sets, recipe.seed)


def _epochs(recipe: Recipe) -> int:
    return recipe.epochs or (_ADAPTING_EPOCHS if recipe.base else _EPOCHS)


def _check_output(output: Path) -> None:
    is_free = not output.exists() or (output.is_dir() and not any(output.iterdir()))
    if not is_free and not (output / manifest.FILE_NAME).is_file():
        raise LeadrError(f"{output}: exists and is not a bundle; name a new folder")


def _publish(bundle: Path, output: Path) -> None:
    """By renaming, so that `output` is the old bundle, the new one, or for an instant absent."""
    new, old = (output.with_name(f".{output.name}.{age}") for age in ("new", "old"))
    for leftover in (new, old):
        shutil.rmtree(leftover, ignore_errors=True)
    shutil.copytree(bundle, new, copy_function=shutil.copy)
    if output.exists():
        output.rename(old)
    new.rename(output)
    shutil.rmtree(old, ignore_errors=True)
