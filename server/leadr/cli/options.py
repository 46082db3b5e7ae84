"""The arguments that the commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from leadr.findings import SENSITIVITIES
from leadr.formats import FORMAT_NAMES
from leadr.model.location import SHIPPED

Command = Callable[..., Any]

sensitivity = click.option(
    "--sensitivity", type=click.Choice(SENSITIVITIES), help="How much to report."
)


def _located(_context: click.Context, _option: click.Parameter, model: str | None) -> str | None:
    if model is not None and not model.strip():
        raise click.BadParameter("it is empty.")
    return model if model is None or model in SHIPPED else str(Path(model).absolute())


model = click.option(
    "--model", metavar="default|paper|FOLDER", callback=_located, help="The model to read with."
)


def output(*formats: str) -> Callable[[Command], Command]:
    return click.option(
        "--format", "output", type=click.Choice(formats), default="text", help="What to print."
    )


def documents(*, required: bool) -> Callable[[Command], Command]:
    """The arguments of `Batch`."""
    parameters = [
        click.argument("paths", nargs=-1, required=required, metavar="PATH..."),
        model,
        click.option(
            "--markup",
            type=click.Choice(FORMAT_NAMES),
            help="How to read standard input and named files, if not by their extension.",
        ),
        click.option(
            "--stdin-filename",
            type=click.Path(path_type=Path, readable=False),
            help="The file that standard input stands for: its markup, settings and dismissals.",
        ),
        click.option(
            "--jobs",
            type=click.IntRange(min=1),
            metavar="N",
            help="Use at most N cores, and not all of them.",
        ),
    ]

    def decorate(command: Command) -> Command:
        for parameter in reversed(parameters):
            command = parameter(command)
        return command

    return decorate
