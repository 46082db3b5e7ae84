"""Which text is meant to flow. The rest gives context, and is never flagged for failing to."""

import re
from functools import cached_property

from leadr.document import Document, Kind, Paragraph
from leadr.sections import sections_under
from leadr.sentence_ends import introduces, is_finished

_ENTRIES = re.compile(
    r"""[\W\d]*(?:
        acknowledge?ments?|authors?|bibliography|change\ ?log|changes|citations?|contributors
        |copyright|credits|external\ links|footnotes|funding|further\ reading|glossary|index
        |licen[cs]e|links|(?:release|version|revision)\ (?:notes|history)|references|related\ \w+
        |resources|see\ also|sources|sponsors|thanks|unreleased|works\ cited
    )\W*
    |\W*(?:version\ |v)?\d+\.\d+\.\d+(?:-[\w.]+)?\W*(?:[\d\W]*|\(.*\))""",
    re.IGNORECASE | re.VERBOSE,
)
_CAPTION_OR_LABEL = re.compile(
    r"(?:figure|fig\.|table|listing|image|photo|source|credit|caption|example|exercise|proof|note"
    r"|tip|warning|update|edit|p\.? ?s\.?|disclaimer|q|a)(?: [\w.-]{1,8})?\s?[:.]\s|\[\w{1,12}\]\s",
    re.IGNORECASE,
)
# Shorter sentences carry too little to judge, and longer ones are seldom prose.
JUDGED_WORDS = range(6, 120)


class Flow:
    def __init__(self, document: Document) -> None:
        self._document = document

    def runs_through(self, paragraph: int) -> bool:
        """Whether a block is running prose, outside changelogs, references and the like."""
        block = self._document.paragraphs[paragraph]
        return (
            block.kind is Kind.BODY
            and bool(block.sentences)
            and not _CAPTION_OR_LABEL.match(block.sentences[0].text)
            and self._document.section_of(paragraph).span.start not in self._sections_of_entries
        )

    def can_judge(self, sentence: int) -> bool:
        """Whether it is a whole sentence of running prose."""
        own = self._document.sentences[sentence]
        return (
            own.words in JUDGED_WORDS
            and is_finished(own.text)
            and not own.text.startswith(("…", "..."))
            and self.runs_through(self._document.paragraph_index(sentence))
        )

    def is_introduced(self, paragraph: int) -> bool:
        """Whether the block before leads into this one, as an equation does into "where x is"."""
        before, own = self.block(paragraph - 1), self.block(paragraph)
        if before is None:
            return False
        if before.sentences:
            return introduces(before.sentences[-1].text)
        return bool(own and own.sentences and own.sentences[0].text[:1].islower())

    def is_titled(self, paragraph: int) -> bool:
        """Whether a bold run-in, or a bare title on the line before, serves as its heading."""
        before = self.block(paragraph - 1)
        if before and before.kind is Kind.BODY and len(before.sentences) == 1:
            [line] = before.sentences
            if line.words < JUDGED_WORDS.start and not is_finished(line.text):
                return True
        return self._document.paragraphs[paragraph].run_in

    def is_step(self, paragraph: int) -> bool:
        """Whether it is one sentence that leads into code or a list, as in a walk-through."""
        after = self.block(paragraph + 1)
        return (
            len(self._document.paragraphs[paragraph].sentences) == 1
            and bool(after and after.kind in (Kind.OPAQUE, Kind.ITEM))
            and self.is_introduced(paragraph + 1)
        )

    def block(self, paragraph: int) -> Paragraph | None:
        blocks = self._document.paragraphs
        return blocks[paragraph] if 0 <= paragraph < len(blocks) else None

    def opener(self, paragraph: int) -> int | None:
        """The first sentence of a block's section, if that section opens with running prose."""
        section = self._document.section_of(paragraph)
        first = section.paragraphs.start + (section.title is not None)
        if first not in section.paragraphs or not self.runs_through(first):
            return None
        return self._document.paragraphs[first].first

    @cached_property
    def _sections_of_entries(self) -> set[int]:
        return sections_under(self._document.sections, _ENTRIES)
