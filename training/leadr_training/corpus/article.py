"""The one shape that every corpus is read into."""

import re
from dataclasses import dataclass, replace

from leadr.document import Document
from leadr.parsing import Parser

_MARKUP = re.compile(r"[\\`*_\[\]<>{}$~^|&#!:+=%@-]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


@dataclass(frozen=True)
class Part:
    """A heading and its paragraphs. Level 0, with no heading, is the text before the first one."""

    heading: str | None
    level: int
    paragraphs: tuple[str, ...]


@dataclass(frozen=True)
class Article:
    id: str
    title: str | None
    parts: tuple[Part, ...]
    # Sentences written about the text, such as a news story's highlights.
    summary: tuple[str, ...] = ()

    @property
    def words(self) -> int:
        return sum(len(text.split()) for part in self.parts for text in part.paragraphs)

    def opening(self, words: int) -> "Article":
        """The article up to the end of the paragraph that reaches so many words."""
        parts = []
        for part in self.parts:
            if words <= 0:
                break
            kept = []
            for text in part.paragraphs:
                if words > 0:
                    kept.append(text)
                    words -= len(text.split())
            parts.append(replace(part, paragraphs=tuple(kept)))
        return replace(self, parts=tuple(parts))

    def markdown(self, headings: bool = True) -> str:
        blocks = [f"# {escape(self.title)}"] if headings and self.title else []
        for part in self.parts:
            if headings and part.heading:
                blocks.append(f"{'#' * min(part.level + 1, 6)} {escape(part.heading)}")
            blocks += [escape(text) for text in part.paragraphs]
        return "\n\n".join(blocks) + "\n"

    def document(self, headings: bool = True) -> Document:
        return Parser().parse(self.markdown(headings), "markdown")


def escape(text: str) -> str:
    """Prose as one line of Markdown that reads back as the same prose."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
