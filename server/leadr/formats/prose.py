"""The prose of one block, gathered piece by piece, and its sentences with exact source spans."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from itertools import accumulate
from typing import NamedTuple

from leadr.document import Comment, Kind, Sentence, Span
from leadr.formats.formulas import closing_punctuation, formula_word
from leadr.formats.reading import Block, Reading, trimmed
from leadr.sentences import LITERAL, sentence_ends
from leadr.words import plain_typography

_LONGEST_RUN_IN = 14
_RUN = re.compile(r"\S+")
_LETTER = re.compile(r"[^\W_]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_CAPTION = re.compile(
    r"(?:Figure|Fig\.|Table|Listing|Exhibit) [A-Z]?\d+(?:[.-]\d+)*(?:[:.]| [-–—]) "
)
_FINISHED = re.compile(r"""[.?!]["'”’)\]]*$""")

_WANTS_NOUN = re.compile(r"\b(?:in|by|of|from|to|with|[Ss]ee|[Ii]n|cf\.|following)$")


class _Piece(NamedTuple):
    text: str
    start: int
    end: int
    # Code, math or an address, in which no sentence ends.
    is_literal: bool = False


class Prose:
    """A reader adds pieces in source order. Whatever source it leaves out is markup."""

    def __init__(self) -> None:
        self.comments: list[Comment] = []
        # How many words the run-in title has, if it is known to stand apart from what follows.
        self._title_words = 0
        self._pieces: list[_Piece] = []
        self._equations: list[int] = []
        self._pairs: list[Span] = []
        self._pins: list[Span] = []
        self._bold: list[Span] = []

    def text(self, text: str, start: int, end: int | None = None) -> None:
        """Prose as it stands at `start`, or what the source from `start` to `end` stands for."""
        if text:
            self._pieces.append(_Piece(text, start, start + len(text) if end is None else end))

    def literal(self, text: str, start: int, end: int) -> None:
        if text := text.strip():
            self._pieces.append(_Piece(text, start, end, is_literal=True))

    def formula(self, math: str, start: int, end: int) -> None:
        """Inline math, which reads as one short word."""
        self.literal(formula_word(math), start, end)
        self.text(closing_punctuation(math), end, end)

    def equation(self, math: str, start: int, end: int) -> None:
        """Displayed math: a word of the sentence that runs into it, or nothing if none does."""
        self.text(" ", start, start)
        self._equations.append(len(self._pieces))
        self._pieces.append(_Piece(formula_word(math), start, end, is_literal=True))
        self._pieces.append(_Piece(closing_punctuation(math), end, end))
        self.text(" ", end, end)
        self.pin(start, end)

    def citation(self, key: str, start: int, end: int, following: str = "") -> None:
        """Reads as its author where the sentence needs a noun, and as nothing elsewhere."""
        before = "".join(piece.text[-12:] for piece in self._pieces[-3:]).rstrip()
        opens_sentence = not before or _FINISHED.search(before)
        if _WANTS_NOUN.search(before) or (opens_sentence and following.lstrip()[:1].islower()):
            self.literal(cited_name(key), start, end)
            return
        while self._pieces and self._pieces[-1].text[-1:].isspace():
            text, first, last, _ = self._pieces.pop()
            kept = text.rstrip()
            self.text(kept, first, first + len(kept) if len(text) == last - first else last)
        self.pair(start, end)

    @property
    def plain(self) -> str:
        """The text so far, as one string."""
        return "".join(piece.text for piece in self._pieces)

    def pair(self, start: int, end: int, bold: bool = False) -> None:
        """Markup that opens at `start` and closes at `end`, which a cut must not part."""
        self._pairs.append(Span(start, end))
        if bold:
            self._bold.append(Span(start, end))

    def end_run_in(self) -> None:
        """What was read so far is a title: a sentence of its own, even without a full stop."""
        self._title_words = self._title_words or len(self.plain.split())

    def pin(self, start: int, end: int) -> None:
        """Markup that must stay where it is, and so holds the sentence around it in place."""
        self._pins.append(Span(start, end))

    def comment(self, text: str, start: int, end: int) -> None:
        self.comments.append(Comment(Span(start, end), text.strip()))
        self.pin(start, end)

    def reading(
        self, source: str, kind: Kind, level: int = 0, inner: Span | None = None
    ) -> Reading:
        """The result for a region that is this one block."""
        block = self.block(source, kind, Span(0, len(source)), level, inner)
        return Reading([block] if block else [], self.comments)

    def block(
        self, source: str, kind: Kind, span: Span, level: int = 0, inner: Span | None = None
    ) -> Block | None:
        """`inner` is `span` without the block's own markers. Comments alone make no block."""
        span = self._without_outer_comments(source, span)
        if span.start >= span.end:
            return None
        inner = inner or span
        inner = trimmed(source, max(inner.start, span.start), min(inner.end, span.end))
        self._settle_equations()
        self._close_gaps()
        # Code or math alone is a display, but it may well be a heading or an item.
        literals_count = kind in (Kind.HEADING, Kind.ITEM)
        if not any(
            _LETTER.search(piece.text)
            for piece in self._pieces
            if literals_count or not piece.is_literal
        ):
            return Block(Kind.OPAQUE, *span)
        sentences = self._sentences(source, span.start, inner, whole=kind is Kind.HEADING)
        if kind is Kind.HEADING:
            return Block(kind, *span, sentences, level)
        if _CAPTION.match(f"{sentences[0].text} "):
            return Block(Kind.OPAQUE, *span)
        return Block(
            kind, *span, sentences, 0, bool(self._title_words) or self._opens_with_run_in()
        )

    def _without_outer_comments(self, source: str, span: Span) -> Span:
        """Leaves out comments that come first, and those that come last on their own lines."""
        start, end = span
        for comment in self.comments:
            if comment.span.start > start:
                break
            following = _RUN.search(source, max(start, comment.span.end), end)
            start = following.start() if following else end
        for comment in reversed(self.comments):
            before = comment.span.start
            while before > start and source[before - 1].isspace():
                before -= 1
            if comment.span.end < end or "\n" not in source[before : comment.span.start]:
                break
            end = before
        return Span(start, end)

    def _settle_equations(self) -> None:
        pieces = self._pieces
        for index in self._equations:
            before = "".join(piece.text for piece in pieces[max(index - 8, 0) : index]).rstrip()
            after = "".join(piece.text for piece in pieces[index + 2 : index + 10]).lstrip()
            formula, punctuation = pieces[index : index + 2]
            if not before or _FINISHED.search(before[-8:]):
                pieces[index] = formula._replace(text="")
                pieces[index + 1] = punctuation._replace(text="")
            elif not punctuation.text and after[:1].isupper():
                pieces[index + 1] = punctuation._replace(text=".")

    def _close_gaps(self) -> None:
        """Where markup such as an icon is left out, so are its brackets and the space before it."""
        pieces = self._pieces
        for index in range(len(pieces) - 1):
            left, right = pieces[index : index + 2]
            if left.end >= right.start or left.is_literal or right.is_literal:
                continue
            if left.text.endswith(" (") and right.text.startswith(")"):
                pieces[index] = left._replace(text=left.text[:-2], end=left.end - 2)
                pieces[index + 1] = right._replace(text=right.text[1:], start=right.start + 1)
            elif left.text.endswith(" ") and right.text[:2].strip() in (".", ",", ";"):
                pieces[index] = left._replace(text=left.text[:-1], end=left.end - 1)

    def _sentences(
        self, source: str, origin: int, inner: Span, whole: bool
    ) -> tuple[Sentence, ...]:
        pieces = [piece for piece in self._pieces if piece.text]
        raw = "".join(piece.text for piece in pieces)
        words = _composed(raw).split()
        ends = [len(words)] if whole else sentence_ends(_masked_words(pieces))
        if not whole and 0 < self._title_words < len(words):
            ends = sorted({self._title_words, *ends})
        offsets = [0, *accumulate(len(piece.text) for piece in pieces)]
        runs = [run.span() for run in _RUN.finditer(raw)]

        def space_at(offset: int) -> Span:
            """Where a space stands in the source. Markup next to it goes with the next word."""
            index = bisect_right(offsets, offset) - 1
            text, start, end, _ = pieces[index]
            if len(text) != end - start:
                return Span(start, end)
            start += offset - offsets[index]
            return Span(start, start + 1)

        spans: list[Span] = []
        texts: list[list[str]] = []
        first = 0
        for last in ends:
            start, end = runs[first][0], runs[last - 1][1]
            start = space_at(start - 1).end if start else inner.start
            end = space_at(end).start if end < len(raw) else inner.end
            start = max(start, spans[-1].end if spans else inner.start)
            span = trimmed(source, start, min(end, inner.end))
            # Words that a macro supplies may have no source of their own, and join a neighbour.
            if span.start < span.end or (last == len(words) and not spans):
                spans.append(span if span.start < span.end else inner)
                texts.append(words[first:last])
                first = last
        texts[-1] += words[first:]
        fixed = self._fixed(spans)
        return tuple(
            Sentence(
                text := " ".join(own),
                Span(span.start - origin, span.end - origin),
                sum(1 for word in own if word[0].isalnum() or _LETTER.search(word)),
                index not in fixed and (len(spans) == 1 or _is_balanced(text)),
            )
            for index, (span, own) in enumerate(zip(spans, texts, strict=True))
        )

    def _fixed(self, spans: list[Span]) -> set[int]:
        """The sentences that cannot be cut out."""
        fixed: set[int] = set()
        starts, ends = [span.start for span in spans], [span.end for span in spans]
        for markup, may_hold in ((self._pins, False), (self._pairs, True)):
            for start, end in markup:
                first, last = bisect_right(ends, start), bisect_left(starts, end)
                if not (
                    may_hold and first < last and starts[first] <= start and end <= ends[first]
                ):
                    fixed.update(range(first, last))
        return fixed

    def _opens_with_run_in(self) -> bool:
        if not self._bold:
            return False
        bold = min(self._bold, key=lambda span: (span.start, -span.end))
        if any(piece.start < bold.start and piece.text.strip() for piece in self._pieces):
            return False
        lead = "".join(piece.text for piece in self._pieces if piece.start < bold.end).strip()
        rest = "".join(piece.text for piece in self._pieces if piece.start >= bold.end).strip()
        is_set_off = not rest or lead.endswith((".", ":", "?")) or rest[0] in ".:"
        return is_set_off and 0 < len(lead.split()) <= _LONGEST_RUN_IN


def cited_name(key: str) -> str:
    """The first word of a citation key, which as a rule is its author."""
    name = re.search(r"[^\W\d_][a-z]+|[^\W_]+", key)
    return name[0][0].upper() + name[0][1:] if name else "source"


def label_word(label: str) -> str:
    """What a cross-reference reads as: its number is known only to the typesetter."""
    return "-".join(re.findall(r"[^\W_]+", label.partition(",")[0].rpartition(":")[2])) or "x"


def _composed(text: str) -> str:
    if text.isascii():
        return text
    # Half of a surrogate pair cannot be encoded, so no library further on would accept it.
    return unicodedata.normalize("NFC", _SURROGATE.sub("\ufffd", text))


def _masked_words(pieces: list[_Piece]) -> list[str]:
    """The same number of words, with a harmless name in place of each literal one."""
    masked = (_RUN.sub(LITERAL, piece.text) if piece.is_literal else piece.text for piece in pieces)
    return _composed("".join(masked)).split()


def _is_balanced(text: str) -> bool:
    """False for a part of a long quotation or parenthesis."""
    return plain_typography(text).count('"') % 2 == 0 and text.count("(") == text.count(")")
