"""What a format is, and what its reader hands to the parser.

A reader works in two steps. `scan` cuts the whole source into regions, cheaply. `Scan.read` then
turns one region's text into blocks. As it sees nothing but that text, its kind and the document's
definitions, the parser can keep its result for as long as those stay the same.

Both steps see a source whose lines end in "\\n", perhaps after spaces.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from leadr.document import Comment, Document, Kind, Sentence, Span

# In place of an opaque region's level: it is a container's own markup, which joins the block
# after or before it, so that a run of whole blocks holds whole containers.
OPENER, CLOSER = -1, -2


class Region(NamedTuple):
    start: int
    end: int
    kind: Kind
    level: int = 0


class Block(NamedTuple):
    """A paragraph whose offsets count from the start of its region."""

    kind: Kind
    start: int
    end: int
    sentences: tuple[Sentence, ...] = ()
    level: int = 0
    run_in: bool = False


class Reading(NamedTuple):
    blocks: Sequence[Block]
    comments: Sequence[Comment] = ()


@dataclass
class Scan:
    # Takes a region's text, kind and level. It is not asked about opaque regions.
    read: Callable[[str, Kind, int], Reading]
    regions: list[Region] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)
    front_matter: Span | None = None
    # Whatever else `read` depends on, such as macros or link labels.
    definitions: object = None
    # Optional, for long documents: offsets at which the scan is in its first state, and has not
    # looked further ahead, and a way to scan the text between two of them again.
    restarts: list[int] = field(default_factory=list)
    rescan: "Rescan | None" = None

    def add(self, source: str, start: int, end: int, kind: Kind, level: int = 0) -> None:
        """Adds a stretch without the white space around it, unless that is all it has."""
        start, end = trimmed(source, start, end)
        if start < end:
            self.regions.append(Region(start, end, kind, level))

    def opener(self, source: str, start: int, end: int) -> None:
        self.add(source, start, end, Kind.OPAQUE, OPENER)

    def closer(self, source: str, start: int, end: int) -> None:
        self.add(source, start, end, Kind.OPAQUE, CLOSER)

    def comment(self, text: str, start: int, end: int) -> None:
        self.comments.append(Comment(Span(start, end), text.strip()))


# Takes a stretch's old and new text. Gives None if the change may reach beyond the stretch.
Rescan = Callable[[str, str], Scan | None]


@dataclass(frozen=True)
class Format:
    name: str
    # In lower case, with the dot.
    extensions: tuple[str, ...]
    language_ids: tuple[str, ...]
    # The module whose `scan(source, root)` reads it, imported when first needed.
    reader: str
    # Takes a title as plain prose, a level as `Paragraph.level` counts it, and the document whose
    # style it should follow.
    heading: Callable[[str, int, Document], str]
    # One line of text as a comment on a line of its own.
    comment: Callable[[str], str]
    # Plain prose as source that reads back as that prose.
    escape: Callable[[str], str]


def trimmed(source: str, start: int, end: int) -> Span:
    """A stretch without the white space around it."""
    text = source[start:end].lstrip()
    start = min(end, len(source)) - len(text)
    return Span(start, start + len(text.rstrip()))


def inner_kind(outer: Kind, inner: Kind) -> Kind:
    """The kind of prose in one container within another: a wrapper changes nothing."""
    return outer if inner is Kind.BODY or outer is Kind.OPAQUE else inner
