"""Located prose that outlives its document, so that a search holds one document at a time."""

from dataclasses import dataclass
from typing import Literal

from leadr.document import Document, Kind, Span
from leadr.language import is_english
from leadr.words import content_stems

# Shorter sentences, such as "See the next section.", agree by chance.
_FEWEST_WORDS = 6
_FEWEST_STEMS = 3


@dataclass(frozen=True, slots=True)
class Passage:
    """One sentence, or several in a row."""

    path: str
    text: str
    # The indices of its sentences in their document.
    first: int
    last: int
    span: Span
    line: int
    column: int
    end_line: int
    end_column: int
    # The numbers and names in `text` on which it disagrees with the passages it is grouped with.
    differences: tuple[Span, ...] = ()


GroupKind = Literal["disagreement", "copy", "near-copy", "rewording"]


@dataclass(frozen=True, slots=True)
class Group:
    """Passages that say the same thing."""

    kind: GroupKind
    # From 0 to 1: of its least similar pair, averaged over its sentences.
    similarity: float
    passages: tuple[Passage, ...]


def says_enough(text: str) -> bool:
    return len(text.split()) >= _FEWEST_WORDS and len(set(content_stems(text))) >= _FEWEST_STEMS


def sentences_of(path: str, document: Document) -> list[Passage]:
    """The sentences that say enough to be worth finding again."""
    if not is_english(document):
        return []
    passages = []
    for block in document.paragraphs:
        for index, sentence in zip(block.indices, block.sentences, strict=True):
            if block.kind is not Kind.HEADING and says_enough(sentence.text):
                span = document.span_of(index)
                start, end = map(document.lines.position, span)
                passages.append(Passage(path, sentence.text, index, index, span, *start, *end))
    return passages
