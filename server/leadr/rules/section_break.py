"""`section-break`: a new topic starts, and no heading marks it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from leadr.document import Document, Kind
from leadr.editing import insert_heading
from leadr.findings import Finding, Fix, Sensitivity
from leadr.rules.evidence import Evidence

_DEEPEST_LEVEL = 6
# A heading must have at least this many sentences of its section on each side.
_FEWEST_SENTENCES = 2


class TopicChange(NamedTuple):
    paragraph: int
    # The level of the heading that would mark it.
    level: int


def find(evidence: Evidence) -> list[Finding]:
    findings = []
    for paragraph, level in topic_changes(evidence, evidence.sensitivity):
        row = evidence.document.paragraphs[paragraph].first
        findings.append(
            evidence.finding(
                "section-break",
                "A new topic starts here, and no heading marks it.",
                range(row, row + 1),
                float(evidence.predictions.boundary[row]),
                level=level,
            )
        )
    return findings


def topic_changes(
    evidence: Evidence, sensitivity: Sensitivity = "normal"
) -> tuple[TopicChange, ...]:
    document, predictions = evidence.document, evidence.predictions
    threshold = evidence.threshold("section-break", sensitivity)
    rows = np.flatnonzero(predictions.boundary > threshold).tolist()
    return tuple(
        TopicChange(paragraph, _level(document, paragraph, bool(predictions.level[row] > 0)))
        for row in rows
        if _could_take_heading(evidence, paragraph := document.paragraph_index(row), row)
    )


def fix(document: Document, finding: Finding, rarity: Callable[[str], int]) -> Fix | None:
    paragraph = document.paragraph_index(finding.subject.start)
    # A subheading straight under the title would skip a level.
    deepest = document.section_of(paragraph).level + 1
    level = min(finding.level or deepest, max(deepest, _top_level(document)))
    edits = insert_heading(document, paragraph, level, rarity)
    return Fix("Insert a heading here", edits) if edits else None


def _could_take_heading(evidence: Evidence, paragraph: int, row: int) -> bool:
    document, flow = evidence.document, evidence.flow
    block, section = document.paragraphs[paragraph], document.section_of(paragraph)
    first = document.paragraphs[section.paragraphs[0]].first + (section.title is not None)
    stop = document.paragraphs[section.paragraphs[-1]].indices.stop
    return (
        row == block.first
        and min(row - first, stop - row) >= _FEWEST_SENTENCES
        and flow.runs_through(paragraph)
        and not block.run_in
        and not flow.is_introduced(paragraph)
    )


def _level(document: Document, paragraph: int, is_major: bool) -> int:
    beside = max(document.section_of(paragraph).level, _top_level(document))
    return min(beside + (not is_major), _DEEPEST_LEVEL)


def _top_level(document: Document) -> int:
    """The level of the document's main sections, which a title stands above."""
    first = next((block for block in document.paragraphs[:3] if block.kind is Kind.HEADING), None)
    later = [section.level for section in document.sections[1:40] if section.title is not None]
    if first is None:
        return min(later, default=2)
    return first.level if first.level in later else first.level + 1
