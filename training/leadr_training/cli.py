"""`leadr-train`. torch is imported only once a command needs it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

import click

from leadr.errors import LeadrError
from leadr_training.recipe import Architecture, Recipe
from leadr_training.reproduction.commands import reproduce

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_NEW_FOLDER = click.Path(file_okay=False, resolve_path=True, path_type=Path)
_GROUPS = ("noise", "formats", "faults", "boundaries", "stability", "summaries", "benchmarks")
_TEST_WORDS = 160_000

_documents = click.option(
    "--documents",
    type=_FOLDER,
    help="Real files. Training calibrates on every other one, and evaluation uses the rest.",
)
_seed = click.option("--seed", default=0, show_default=True)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (LeadrError, OSError) as error:
            click.echo(f"leadr-train: {error}", err=True)
            ctx.exit(2)


@click.group(cls=_Commands)
def main() -> None:
    """Train and measure leadr's model bundles."""


main.add_command(reproduce)


@main.command()
@click.argument("corpus", type=_FOLDER)
@click.argument("output", type=_NEW_FOLDER)
@click.option(
    "--architecture",
    type=click.Choice(get_args(Architecture)),
    default="default",
    show_default=True,
)
@click.option(
    "--from", "base", metavar="BUNDLE", help="Adapt this bundle instead of starting anew."
)
@_documents
@click.option("--work", type=_NEW_FOLDER, help="Where finished steps are kept. [OUTPUT.work]")
@click.option(
    "--scale",
    type=click.FloatRange(0, min_open=True),
    default=1.0,
    help="Train the heads on this many times the usual amount of text.",
)
@click.option("--epochs", type=click.IntRange(1), help="Epochs of the boundary and fit heads.")
@click.option("--encoder", default=Recipe.encoder, help="A BERT model's name or folder (default).")
@click.option(
    "--vectors",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Published fastText vectors, .vec or .bin (paper).",
)
@click.option("--stories", type=click.IntRange(1), help="Read at most so many stories (paper).")
@click.option(
    "--without-position",
    "use_position",
    flag_value=False,
    default=True,
    help="Hide the PPDs from the boundary and fit heads, to measure what they add.",
)
@click.option("--threads", type=click.IntRange(1), help="With 1, a seed always gives one bundle.")
@_seed
def train(output: Path, work: Path | None, threads: int | None, **options: Any) -> None:
    """Turn the CORPUS folder into the bundle OUTPUT. Run it again to resume."""
    import torch

    from leadr_training.pipeline import train_bundle

    if threads:
        torch.set_num_threads(threads)
    recipe = Recipe(output=output, work=work or output.with_name(f"{output.name}.work"), **options)
    train_bundle(recipe)
    if recipe.base:
        for model in (recipe.base, str(output)):
            click.echo(f"\n{model}, on the held-out files\n")
            groups = ("noise", "faults", "boundaries")
            _print_table(model, recipe.corpus, groups, recipe.work, seed=recipe.seed)


@main.command()
@click.argument("corpus", type=_FOLDER)
@click.option("--model", default="default", show_default=True, help="default, paper or a folder.")
@click.option("--split", type=click.Choice(["dev", "test"]), default="test", show_default=True)
@click.option(
    "--words",
    type=click.IntRange(1),
    default=_TEST_WORDS,
    show_default=True,
    help="How much of each main set to read.",
)
@click.option("--only", type=click.Choice(_GROUPS), multiple=True, help="Print only these rows.")
@_documents
@click.option(
    "--work",
    type=_NEW_FOLDER,
    default="evaluation.work",
    show_default=True,
    help="Where sentence vectors and baseline scores are kept.",
)
@_seed
def evaluate(model: str, corpus: Path, only: Sequence[str], work: Path, **options: Any) -> None:
    """Print a bundle's quality on the CORPUS folder, as a Markdown table."""
    _print_table(model, corpus, only or _GROUPS, work, **options)


def _print_table(
    model: str,
    corpus: Path,
    groups: Sequence[str],
    work: Path,
    seed: int,
    split: str = "test",
    words: int = _TEST_WORDS,
    documents: Path | None = None,
) -> None:
    from leadr.model.bundle import load_bundle
    from leadr_training.corpus import Corpus
    from leadr_training.evaluation.suite import Suite
    from leadr_training.evaluation.table import markdown_lines
    from leadr_training.vector_store import StoredEncoder

    bundle = load_bundle(model)
    bundle.encoder = store = StoredEncoder(
        bundle.folder, bundle.manifest.featurizer, work / "vectors"
    )
    suite = Suite(bundle, Corpus(corpus), split, words, documents, work, seed)
    for line in markdown_lines(suite.rows(groups)):
        click.echo(line)
    store.save()
