"""One run over the documents that the arguments name. One bad file does not stop the others."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import click

from leadr.cli import terminal
from leadr.cli.workers import Failure, run_all
from leadr.errors import LeadrError
from leadr.formats import format_for_path
from leadr.limits import MAX_BYTES
from leadr.workspace.config import absolute, resolve
from leadr.workspace.files import decode
from leadr.workspace.sources import Source

Result = TypeVar("Result")

_STANDARD_INPUT = "-"


class Batch:
    """Any further keyword is a flag that overrides the setting of that name, unless it is None."""

    def __init__(
        self,
        paths: Sequence[str],
        markup: str | None = None,
        stdin_filename: Path | None = None,
        jobs: int | None = None,
        **flags: object,
    ) -> None:
        self.errors: list[str] = []
        self.jobs = jobs
        self._told: set[str] = set()
        self._markup, self._stdin_filename, self._flags = markup, stdin_filename, flags
        unique: dict[Path | None, Source] = {}
        for argument in dict.fromkeys(paths or ["."]):
            try:
                for source in self._sources_of(argument):
                    unique.setdefault(source.config.path, source)
            except LeadrError as error:
                self.fail(str(error))
        self.sources = list(unique.values())

    def run(
        self,
        work: Callable[[Source], Result],
        shortcut: Callable[[Source], Result | None] | None = None,
    ) -> list[tuple[Source, Result]]:
        """The results of the sources that did not fail, in order. See `workers.run_all`."""
        results = []
        outcomes = run_all(self.sources, work, shortcut, self.jobs)
        for source, outcome in zip(self.sources, outcomes, strict=True):
            if isinstance(outcome, Failure):
                self.fail(outcome.message)
            else:
                results.append((source, outcome))
        return results

    def leave_out_excluded(self) -> int:
        """A folder's are gone already, but a hook names every changed file. Returns how many."""
        before = len(self.sources)
        self.sources = [source for source in self.sources if not source.config.excluded]
        return before - len(self.sources)

    def warn(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            terminal.tell("warning", message)

    def fail(self, message: str) -> None:
        if message not in self.errors:
            self.errors.append(message)
            terminal.tell("error", message)

    def show_json(self, files: list[dict[str, Any]], **more: object) -> None:
        terminal.show_json({"files": files, **more, "errors": self.errors})

    def exit(self, status: int = 0) -> NoReturn:
        click.get_current_context().exit(2 if self.errors else status)

    def _sources_of(self, argument: str) -> Iterator[Source]:
        path = Path(argument)
        if argument == _STANDARD_INPUT:
            name = str(self._stdin_filename or _STANDARD_INPUT)
            data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
            text = decode(data, "Standard input")
            yield self._source(name, self._stdin_filename, self._markup, text=text)
        elif not argument:
            raise LeadrError("A path is empty.")
        elif os.path.isdir(path):  # noqa: PTH112
            for file in self._documents_in(path):
                yield self._source(str(file), file, None, folder=path)
        else:
            source = self._source(argument, path, self._markup, named=True)
            # A missing or binary file gives its error here, whatever the command does next.
            source.read()
            if path.suffix and not (
                self._markup or format_for_path(path) or source.config.excluded
            ):
                self.warn(f"{path} is read as plain text. If it has markup, name that by --markup.")
            yield source

    def _documents_in(self, folder: Path) -> list[Path]:
        from leadr.workspace.discovery import discover

        found = discover(folder)
        for warning in found.warnings:
            self.warn(warning)
        for error in found.errors:
            self.fail(error)
        if found.files or found.errors:
            return found.files
        if found.excluded:
            raise LeadrError(f"{folder} has no documents but those that the settings exclude.")
        raise LeadrError(f"{folder} has no documents that leadr reads and git does not ignore.")

    def _source(
        self,
        name: str,
        path: Path | None,
        markup: str | None,
        *,
        text: str | None = None,
        named: bool = False,
        folder: Path | None = None,
    ) -> Source:
        # Where nothing marks a project, it is the current folder, or one outside that was named.
        is_outside = folder and not absolute(folder).is_relative_to(Path.cwd())
        config = resolve(path, self._flags, folder if is_outside else Path(), "Flags")
        for warning in config.warnings:
            self.warn(warning)
        by_extension = format_for_path(path) if path else None
        fallback = by_extension.name if by_extension else "text" if path else "markdown"
        return Source(name, markup or fallback, config, text, named)
