"""A document that is yet to be read, with all that decides how it is analysed."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from leadr.document import Document
from leadr.workspace.config import Config
from leadr.workspace.files import read_text

if TYPE_CHECKING:
    from leadr.analysis import Analysis


@dataclass(frozen=True)
class Source:
    # Its path as the writer spelled it.
    name: str
    markup: str
    config: Config
    # None if it is to be read from its file.
    text: str | None = None
    # It was asked for by name, and not found in a folder.
    named: bool = False
    # The text of the version that it is compared with.
    earlier: str = ""

    def read(self) -> str:
        return read_text(Path(self.name)) if self.text is None else self.text

    def size(self) -> int:
        """In about bytes. It is 0 if unknown, and `read` then says why."""
        if self.text is None:
            with suppress(OSError):
                return Path(self.name).stat().st_size
        return len(self.text or "")

    def is_named_in(self, message: str) -> bool:
        return f"{Path(self.name)}:" in message or f"{Path(self.name)} " in message

    def analyze(self, text: str) -> "Analysis":
        # Imported late, as a result from the cache needs no model.
        from leadr.analysis import Analyzer
        from leadr.model.bundle import load_bundle

        settings = self.config.settings
        analyzer = Analyzer(load_bundle(settings.model))
        return analyzer.analyze(text, self.markup, settings.sensitivity, root=self.macros(text))

    def parse(self) -> Document:
        from leadr.parsing import Parser

        text = self.read()
        return Parser().parse(text, self.markup, self.macros(text))

    def macros(self, text: str) -> str:
        """The source of the LaTeX files that lend this one their macros."""
        path, project = self.config.path, self.config.root
        if self.markup != "latex" or path is None or project is None:
            return ""
        from leadr.workspace.includes import root_source

        return root_source(path, text, project)
