"""One fault in one document, by the protocols of docs/quality.md.

This shares no code with the faults that training plants, so that it can expose their blind spots.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from leadr.document import Document, Kind, Span
from leadr_training.corpus.article import escape

_FEWEST_WORDS = 8
_SHORTEST_MOVE = 8

# Paragraphs, each a list of sentence numbers. A foreign sentence has the number after the last.
Plan = list[list[int]]


class Planted(NamedTuple):
    markdown: str
    fault: Span
    # The paragraph, or for a paragraph or a lead the section, that it was taken from.
    home: Span | None


@dataclass(frozen=True)
class Trial:
    document: Document
    others: Sequence[Document]
    random: Random

    def plan(self) -> Plan:
        return [list(block.indices) for block in self.document.paragraphs]

    def body(self, document: Document | None = None) -> list[int]:
        blocks = (document or self.document).paragraphs
        return [row for block in blocks if block.kind is Kind.BODY for row in block.indices]


def foreign_sentence(trial: Trial) -> Planted | None:
    document, random = trial.document, trial.random
    others = [other for other in trial.others if other is not document]
    donor = random.choice(others) if others else document
    candidates = [row for row in trial.body(donor) if donor.sentences[row].words >= _FEWEST_WORDS]
    if donor is document or not candidates or not trial.body():
        return None
    plan, foreign = trial.plan(), len(document.sentences)
    _insert(document, plan, foreign, after=random.choice(trial.body()))
    return _render(document, plan, [foreign], None, donor.sentences[random.choice(candidates)].text)


def moved_sentence(trial: Trial) -> Planted | None:
    document, random = trial.document, trial.random
    movers = [
        row
        for row in trial.body()
        if document.sentences[row].words >= _FEWEST_WORDS and document.paragraph_of(row).first < row
    ]
    if not movers:
        return None
    row = random.choice(movers)
    targets = [other for other in trial.body() if abs(other - row) >= _SHORTEST_MOVE]
    if not targets:
        return None
    plan, home = trial.plan(), document.paragraph_index(row)
    plan[home].remove(row)
    _insert(document, plan, row, after=random.choice(targets))
    return _render(document, plan, [row], plan[home])


def moved_paragraph(trial: Trial) -> Planted | None:
    document, random = trial.document, trial.random
    blocks = document.paragraphs
    body = [index for index, block in enumerate(blocks) if block.kind is Kind.BODY]
    movers = [index for index in body if len(blocks[index].sentences) >= 2]
    if not movers:
        return None
    index = random.choice(movers)
    home = document.section_of(index).paragraphs
    middles = [other for other in body if other not in home and other - 1 in body]
    if not middles:
        return None
    plan, before = trial.plan(), random.choice(middles)
    rows, plan[index] = plan[index], []
    home_rows = [row for own in home for row in plan[own]]
    plan.insert(before, rows)
    return _render(document, plan, rows, home_rows)


def buried_lead(trial: Trial) -> Planted | None:
    document, body = trial.document, set(trial.body())
    sections = [
        [row for index in section.paragraphs for row in document.paragraphs[index].indices]
        for section in document.sections
    ]
    long_enough = [rows for rows in sections if len(body.intersection(rows)) >= 5]
    if not long_enough:
        return None
    section = trial.random.choice(long_enough)
    rows, plan = [row for row in section if row in body], trial.plan()
    plan[document.paragraph_index(rows[0])].remove(rows[0])
    _insert(document, plan, rows[0], after=rows[4])
    return _render(document, plan, rows[:1], section)


FAULTS: dict[str, Callable[[Trial], Planted | None]] = {
    "Foreign sentence": foreign_sentence,
    "Moved sentence": moved_sentence,
    "Moved paragraph": moved_paragraph,
    "Buried lead": buried_lead,
}


def overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end


def _insert(document: Document, plan: Plan, row: int, after: int) -> None:
    rows = plan[document.paragraph_index(after)]
    rows.insert(rows.index(after) + 1, row)


def _render(
    document: Document, plan: Plan, fault: list[int], home: list[int] | None, foreign: str = ""
) -> Planted:
    texts = [*(sentence.text for sentence in document.sentences), foreign]
    levels = {block.first: block.level for block in document.paragraphs if block.level}
    markdown, spans = "", {}
    for rows in filter(None, plan):
        markdown += "#" * levels[rows[0]] + " " if rows[0] in levels else ""
        for row in rows:
            written = escape(texts[row])
            spans[row] = Span(len(markdown), len(markdown) + len(written))
            markdown += written + " "
        markdown = markdown[:-1] + "\n\n"

    def span_of(rows: list[int]) -> Span:
        return Span(min(spans[row].start for row in rows), max(spans[row].end for row in rows))

    return Planted(markdown, span_of(fault), span_of(home) if home else None)
