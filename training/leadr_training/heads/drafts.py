"""Training texts as blocks of sentence numbers, which are cheap to rearrange."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from leadr.document import Document, Kind, Paragraph, Sentence, Span
from leadr.model.encoder import Encoded
from leadr.model.inputs import context_vectors, document_inputs
from leadr.model.layout import layout
from leadr.predictions import Floats


@dataclass(slots=True, eq=False)
class Block:
    kind: Kind
    rows: list[int]
    level: int = 0
    run_in: bool = False

    def copy(self) -> "Block":
        return Block(self.kind, list(self.rows), self.level, self.run_in)


Draft = list[Block]


@dataclass
class Pool:
    """Every sentence of the texts, encoded. A block's rows are indices into these lists."""

    context_window: int | None
    sentences: list[Sentence] = field(default_factory=list)
    encoded: list[Encoded] = field(default_factory=list)

    def add(self, document: Document, encoded: Iterable[Encoded]) -> Draft:
        first = len(self.sentences)
        self.sentences += document.sentences
        self.encoded += encoded
        return [
            Block(block.kind, [first + row for row in block.indices], block.level, block.run_in)
            for block in document.paragraphs
        ]

    def inputs(self, draft: Draft) -> dict[str, Floats]:
        """What the product would give `document.onnx` for this text."""
        paragraphs = [
            Paragraph(
                block.kind,
                Span(0, 0),
                tuple(self.sentences[row] for row in block.rows),
                first=0,
                level=block.level,
                run_in=block.run_in,
            )
            for block in draft
        ]
        places = layout(paragraphs)
        encoded = [self.encoded[row] for row in rows_of(draft)]
        context = context_vectors(encoded, places, self.context_window)
        return document_inputs(encoded, places, context)


def rows_of(draft: Draft) -> list[int]:
    return [row for block in draft for row in block.rows]


def sections_of(draft: Draft) -> list[list[Block]]:
    """The blocks between headings. Headings themselves, and empty sections, are left out."""
    sections: list[list[Block]] = [[]]
    for block in draft:
        if block.kind is Kind.HEADING:
            sections.append([])
        else:
            sections[-1].append(block)
    return [section for section in sections if rows_of(section)]


def size_of(draft: Draft) -> int:
    return sum(len(block.rows) for block in draft)
