"""An open document, and the analysis of its newest text."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from leadr.document import Document, Span
from leadr.errors import LeadrError, LimitError
from leadr.findings import Finding, Sensitivity
from leadr.formats import Format
from leadr.lsp.buffer import Buffer
from leadr.lsp.progress import ProgressBar
from leadr.settings import Settings
from leadr.workspace.config import Config

if TYPE_CHECKING:
    from leadr.analysis import Analysis, Analyzer
    from leadr.model.bundle import Bundle
    from leadr.outline import OutlineSection

logger = logging.getLogger(__name__)

# With fewer sentences to encode, a bar would only flash.
LONG_ANALYSIS = 200

Outliner = Callable[[], "list[OutlineSection]"]


@dataclass(frozen=True)
class Reading:
    """One version of a document with its analysis. Every answer is made from one of these."""

    uri: str
    name: str
    version: int
    buffer: Buffer
    config: Config
    analysis: "Analysis"
    # Those that are neither dismissed nor turned off.
    findings: list[Finding]
    # Made at the first call, as typing should not pay for it, and kept for this analysis.
    outline: Outliner

    @property
    def document(self) -> Document:
        return self.analysis.document


def touches(one: Span, other: Span) -> bool:
    """A cursor at either end of a span is on it."""
    return one.start <= other.end and other.start <= one.end


class Job(NamedTuple):
    """All that an analysis depends on."""

    buffer: Buffer
    model: str
    sensitivity: Sensitivity
    # The source of the LaTeX file that includes this one, for its macros.
    root: str


class Publication(NamedTuple):
    """What the editor was last sent, with the settings that shaped it."""

    version: int
    settings: Settings
    findings: list[Finding]


class SupersededError(Exception):
    """Raised in a worker whose result nobody wants any more."""


class Draft:
    """At most one worker analyses it at a time, and other drafts have their own."""

    def __init__(
        self,
        uri: str,
        name: str,
        path: Path | None,
        format: Format,
        version: int,
        buffer: Buffer,
        progress: ProgressBar,
    ) -> None:
        self.uri, self.name, self.path, self.format = uri, name, path, format
        self.version, self.buffer = version, buffer
        self.closed = False
        self.publishing: asyncio.Task[None] | None = None
        self.published: Publication | None = None
        # Ended by the first analysis that finishes, so that typing never shows progress.
        self._progress = progress
        self._wanted: Job | None = None
        self._running: asyncio.Task[None] | None = None
        self._finished: tuple[Job, tuple[Analysis, Outliner] | str] | None = None
        self._analyzer: tuple[Bundle, Analyzer] | None = None

    def update(self, version: int, buffer: Buffer) -> None:
        self.version, self.buffer = version, buffer
        self._wanted = None

    def close(self) -> None:
        self.closed = True
        self._wanted = None
        self._progress.end()
        if self.publishing:
            self.publishing.cancel()

    async def read(self, config: Config) -> Reading:
        """Of the newest text, however often that changes while the caller waits."""
        settings = config.settings
        while not self.closed:
            job = Job(self.buffer, settings.model, settings.sensitivity, self._root(config))
            if self._finished and self._finished[0] == job:
                outcome = self._finished[1]
                if isinstance(outcome, str):
                    raise LeadrError(outcome)
                analysis, outline = outcome
                findings = config.visible(analysis.findings)
                return Reading(
                    self.uri,
                    self.name,
                    self.version,
                    job.buffer,
                    config,
                    analysis,
                    findings,
                    outline,
                )
            if self._running is None:
                self._wanted = job
                self._running = asyncio.create_task(self._run(job))
            # Others wait for the same work, so a cancelled caller must not take it along.
            await asyncio.shield(self._running)
        raise LeadrError(f"{self.name} has been closed.")

    def _root(self, config: Config) -> str:
        if self.format.name != "latex" or self.path is None or config.root is None:
            return ""
        from leadr.workspace.includes import root_source

        return root_source(self.path, self.buffer.text, config.root)

    async def _run(self, job: Job) -> None:
        try:
            self._finished = job, await asyncio.to_thread(self._outcome, job)
            self._progress.end()
        except SupersededError:
            pass
        finally:
            self._running = None

    def _outcome(self, job: Job) -> "tuple[Analysis, Outliner] | str":
        """The analysis, or the message that says why there is none."""
        try:
            return self._analyse(job)
        except SupersededError:
            raise
        except LimitError as error:
            return f"{self.name}: {error}"
        except LeadrError as error:
            return str(error)
        # A panic in a Rust library is no `Exception`.
        except BaseException:
            logger.exception("The analysis of %s failed", self.uri)
            self._analyzer = None
            return f"A fault in leadr stopped the analysis of {self.name}. Its log has the details."

    def _analyse(self, job: Job) -> "tuple[Analysis, Outliner]":
        # Imported here so that numpy and the model load in a worker, after `initialize`.
        from leadr.analysis import Analyzer
        from leadr.model.bundle import load_bundle
        from leadr.outline import outline

        def checkpoint(done: int, total: int) -> None:
            if self._wanted != job:
                raise SupersededError
            if total >= LONG_ANALYSIS:
                self._progress.report(done, total)

        bundle = load_bundle(job.model)
        if self._analyzer is None or self._analyzer[0] is not bundle:
            self._analyzer = bundle, Analyzer(bundle)
        checkpoint(0, 0)
        analyzer = self._analyzer[1]
        source, format = job.buffer.text, self.format.name
        analysis = analyzer.analyze(source, format, job.sensitivity, checkpoint, root=job.root)
        return analysis, cache(partial(outline, analysis))
