"""`leadr-train reproduce`: one command an experiment, each printing Markdown.

They import their experiments when they run, so that `--help` does not wait for torch.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from leadr_training.paper.training import PaperRun

_FOLDER = click.Path(file_okay=False, path_type=Path)
_corpus = click.argument("corpus", type=click.Path(path_type=Path))
_work = click.option(
    "--work",
    type=_FOLDER,
    required=True,
    help="Folder for models and results. A second run resumes from it.",
)
_full = click.option("--full", is_flag=True, help="Run at the paper's size, which takes longer.")
_images = click.option(
    "--images", type=_FOLDER, help="Folder for the figures.  [default: WORK/images]"
)


def _with_run(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the options that name a training run, and passes it that run."""

    @_corpus
    @_work
    @click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, show_default=True)
    @click.option(
        "--vectors",
        type=click.Path(path_type=Path),
        help="Published fastText vectors (.vec or .bin), in place of training some.",
    )
    @click.option(
        "--threads",
        type=click.IntRange(1),
        help="On one thread the same seed gives the same results.  [default: every core]",
    )
    @click.option("--tiny", is_flag=True, help="Train for seconds, only to try the command.")
    @wraps(command)
    def with_run(
        corpus: Path,
        work: Path,
        seed: int,
        vectors: Path | None,
        threads: int | None,
        tiny: bool,
        **others: Any,
    ) -> None:
        import torch

        from leadr_training.corpus import Corpus
        from leadr_training.paper.options import TINY
        from leadr_training.paper.training import FULL, PaperRun

        if threads:
            torch.set_num_threads(threads)
        if "images" in others:
            others["images"] = others["images"] or work / "images"
        command(PaperRun(Corpus(corpus), work, seed, vectors, TINY if tiny else FULL), **others)

    return with_run


@click.group()
def reproduce() -> None:
    """Run the experiments of the two papers that leadr is built on."""


@reproduce.command()
@_with_run
@_full
def summaries(run: PaperRun, full: bool) -> None:
    """ROUGE of every summarizer on joined stories (Table 3)."""
    from leadr_training.reproduction.summaries import summary_tables

    click.echo(summary_tables(run, full))


@reproduce.command()
@_with_run
@_full
@_images
def search(run: PaperRun, full: bool, images: Path) -> None:
    """LeadR's grid search (Table 2, Figure 4)."""
    from leadr_training.reproduction import figures, search

    found = search.search(run, full)
    figures.draw_search(found.curves, images / "leadr-search.png")
    click.echo(search.search_table(found))


@reproduce.command()
@_with_run
@_images
def positions(run: PaperRun, images: Path) -> None:
    """Heat maps of predicted positions (Figures 1, 3 and 5)."""
    from leadr_training.reproduction import figures
    from leadr_training.reproduction.positions import position_tables, predict_positions

    predicted = predict_positions(run)
    # The first five as they come, so that no figure is picked for its looks.
    figures.draw_stories(predicted.stories[:1], images / "leadr-story.png")
    figures.draw_stories(predicted.stories[1:5], images / "leadr-stories.png")
    if predicted.means:
        figures.draw_means(predicted.means, images / "leadr-means.png")
    click.echo(position_tables(predicted))


@reproduce.command()
@_corpus
def datelines(corpus: Path) -> None:
    """Count the datelines and bylines removed (Table 1)."""
    from leadr_training.corpus import Corpus
    from leadr_training.reproduction.datelines import dateline_table

    click.echo(dateline_table(Corpus(corpus)))


@reproduce.command("key-sentences")
@_with_run
def key_sentences(run: PaperRun) -> None:
    """Tang's feed-forward model beside his CNN."""
    from leadr_training.reproduction.key_sentences import key_sentence_tables

    click.echo(key_sentence_tables(run))


@reproduce.command()
@_with_run
@_images
def windows(run: PaperRun, images: Path) -> None:
    """Tang's sweep over window sizes."""
    from leadr_training.paper.key_networks import WINDOW
    from leadr_training.reproduction.figures import draw_windows
    from leadr_training.reproduction.key_sentences import window_losses
    from leadr_training.reproduction.tables import table

    losses = window_losses(run)
    draw_windows(losses, WINDOW, images / "key-windows.png")
    row = ["Dev loss", *(f"{loss:.3f}" for loss in losses.values())]
    click.echo(table(["Window", *map(str, losses)], [row]))


@reproduce.command()
@_corpus
@_work
@click.option("--model", default="paper", show_default=True, help="A bundle's name or folder.")
@_full
def retrieval(corpus: Path, work: Path, model: str, full: bool) -> None:
    """`leadr.document_vector` beside the plain average."""
    from leadr_training.corpus import Corpus
    from leadr_training.reproduction.retrieval import retrieval_table

    click.echo(retrieval_table(Corpus(corpus), model, work, full))
