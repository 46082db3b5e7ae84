"""The `leadr` command. A command's module is imported only when it runs, for a quick start."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from leadr import __version__
from leadr.cli import terminal
from leadr.errors import LeadrError

COMMANDS = ("check", "summarize", "outline", "map", "repeats", "explain", "dismiss", "dismissals")
_INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"leadr.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        # Left to click, both would exit with 1, which means "there are findings".
        try:
            return super().invoke(ctx)
        except LeadrError as error:
            terminal.tell("error", str(error))
            ctx.exit(2)
        except KeyboardInterrupt:
            ctx.exit(_INTERRUPTED)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="leadr", message="%(prog)s %(version)s")
def main() -> None:
    """A writing assistant that reads for structure."""
    # numpy's matrices here are small, and its thread pool would only slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing makes many objects and no garbage, and exiting frees them all anyway.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
