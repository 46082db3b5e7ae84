"""Writing to a terminal. Results go to standard output, and everything else to standard error."""

import json
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import Any, Literal

import click

# Control characters, line separators, and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_TOLD_IN = {"error": "red", "warning": "yellow", "note": "cyan"}
_PIPED_WIDTH = 100
_SECONDS_WITHOUT_A_BAR = 1.0


def styled(text: str, **style: Any) -> str:
    """The text, made harmless to a terminal, with one character for each that it had."""
    safe = _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)
    return click.style(safe, **style) if style and safe else safe


def place(path: str, *numbers: int) -> str:
    """`file:line:`, which editors and terminals make a link of."""
    return styled(":".join([path, *map(str, numbers), ""]), fg="cyan")


def nearby(path: Path) -> Path:
    """From the current folder, if it lies below that."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def show(line: str = "", *, err: bool = False) -> None:
    """Prints a line whose parts from a document or a file name have been through `styled`."""
    forced = True if os.environ.get("FORCE_COLOR") else None
    click.echo(line, err=err, color=False if os.environ.get("NO_COLOR") else forced)


def tell(kind: Literal["error", "warning", "note"], message: str) -> None:
    show(f"{styled(f'{kind}:', fg=_TOLD_IN[kind], bold=True)} {styled(message)}", err=True)


def show_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2 if sys.stdout.isatty() else None))


def width() -> int:
    return max(40, shutil.get_terminal_size().columns) if sys.stdout.isatty() else _PIPED_WIDTH


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function that hears how much is done, and of how much. Quick work shows no bar."""
    due = monotonic() + _SECONDS_WITHOUT_A_BAR
    bar = None

    def advance(done: int, total: int) -> None:
        nonlocal bar
        if bar is None and done < total and monotonic() >= due and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import MofNCompleteColumn, Progress

            columns = (*Progress.get_default_columns(), MofNCompleteColumn())
            bar = Progress(*columns, console=Console(stderr=True), transient=True)
            bar.add_task(label)
            bar.start()
        if bar is not None:
            bar.update(bar.task_ids[0], completed=done, total=total)

    try:
        yield advance
    finally:
        if bar is not None:
            bar.stop()
