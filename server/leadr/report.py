"""The located plain data that the Python API returns and the command line prints as JSON.

Lines and columns count from 1, columns count code points, and an end is one past the last.
`dataclasses.asdict` of any record is its JSON. `leadr.reporting` makes them.
"""

from dataclasses import dataclass
from typing import Literal, get_args

from leadr.findings import Code

Method = Literal["key", "leadr", "lead"]
METHODS: tuple[Method, ...] = get_args(Method)


@dataclass(frozen=True, slots=True)
class Located:
    line: int
    column: int
    end_line: int
    end_column: int


@dataclass(frozen=True, slots=True)
class Passage(Located):
    """A sentence of a summary."""

    # The prose as a reader sees it: markup removed, wrapped lines joined.
    text: str


@dataclass(frozen=True, slots=True)
class Sentence(Passage):
    # Where in a text it sounds at home: 11 shares, from the start to the end, that add up to 1.
    position: tuple[float, ...]
    # From 0 to 1: how well it stands for the text around it.
    key: float


@dataclass(frozen=True, slots=True)
class Related(Located):
    """The other place that a finding points to."""

    message: str


@dataclass(frozen=True, slots=True)
class Edit(Located):
    """Replaces `source[start:end]` with `text`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Fix:
    title: str
    # In order, and they do not overlap.
    edits: tuple[Edit, ...]

    def apply(self, text: str) -> str:
        """The text that was analysed, with this fix made."""
        for edit in reversed(self.edits):
            text = text[: edit.start] + edit.text + text[edit.end :]
        return text


@dataclass(frozen=True, slots=True)
class Finding(Located):
    code: Code
    message: str
    # The prose of the sentence that is underlined.
    text: str
    # From 0 to 1: 0.5 is the threshold of `normal` sensitivity.
    confidence: float
    related: Related | None
    fixes: tuple[Fix, ...]


@dataclass(frozen=True, slots=True)
class Paragraph:
    """A paragraph of prose, or a whole list."""

    line: int
    words: int
    key_sentence: str


@dataclass(frozen=True, slots=True)
class Section:
    """An entry of the reverse outline. It ends where the next one starts, whatever its level."""

    # None for a detected section, and for the text before the first heading.
    title: str | None
    level: int
    line: int
    words: int
    # None if it has no prose of its own.
    key_sentence: str | None
    paragraphs: tuple[Paragraph, ...]
    detected: bool
    coherence: float | None


@dataclass(frozen=True, slots=True)
class Report:
    # The words of the sentences read: no heading, table or code.
    words: int
    findings: tuple[Finding, ...]
    sentences: tuple[Sentence, ...]
    outline: tuple[Section, ...]
    # From -1 to 1: how close the sentences stand to the order that their positions suggest.
    coherence: float | None
    # Why there are no findings and no sentences, if the text is not English.
    notice: str | None


@dataclass(frozen=True, slots=True)
class Summary:
    sentences: tuple[Passage, ...]

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    def __str__(self) -> str:
        return self.text
