"""`section-break`: a new topic starts, and no heading marks it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from leadr.anaphora import refers_back
from leadr.document import Document, Kind, Section
from leadr.editing import insert_heading
from leadr.findings import Finding, Fix, Sensitivity
from leadr.rules.evidence import Evidence
from leadr.rules.flow import Flow

_DEEPEST_LEVEL = 6
# A heading must have at least this many sentences of its section on each side.
_FEWEST_SENTENCES = 2
# A section of fewer words seldom needs dividing.
_SHORT_SECTION = 300
_FEW_SECTIONS = 3
# A writer who has a section of this many sentences nearby is content with one half as long again.
_LONG_SECTION = 25
_NEAR_SECTIONS = 3
_CONTENT = 0.7
# So many sentences on each side are compared, and are akin at this cosine above `unrelated`.
_SIDE, _SHORTEST_SIDE = 12, 4
_AKIN = 0.15
_STEEPNESS = 25
_LARGEST_LEAP = 3.0
# How many blocks back there must be running prose, which a notice or a list of aims is not.
_LOOK_BACK = 12


class TopicChange(NamedTuple):
    paragraph: int
    # The level of the heading that would mark it.
    level: int


def find(evidence: Evidence) -> list[Finding]:
    findings = []
    for paragraph, score in _breaks(evidence, evidence.sensitivity).items():
        row = evidence.document.paragraphs[paragraph].first
        message = "A new topic starts here, and no heading marks it."
        level = _level(evidence, paragraph)
        findings.append(
            evidence.finding("section-break", message, range(row, row + 1), score, level=level)
        )
    return findings


def topic_changes(evidence: Evidence) -> tuple[TopicChange, ...]:
    return tuple(TopicChange(each, _level(evidence, each)) for each in _breaks(evidence, "normal"))


def fix(document: Document, finding: Finding, rarity: Callable[[str], int]) -> Fix | None:
    paragraph = document.paragraph_index(finding.subject.start)
    # A subheading straight under the title would skip a level.
    deepest = document.section_of(paragraph).level + 1
    level = min(finding.level or deepest, max(deepest, _top_level(document)))
    edits = insert_heading(document, paragraph, level, rarity)
    return Fix("Insert a heading here", edits) if edits else None


def _breaks(evidence: Evidence, sensitivity: Sensitivity) -> dict[int, float]:
    """The paragraphs that need a heading, with their scores."""
    document, boundary = evidence.document, evidence.predictions.boundary
    threshold, breaks = evidence.threshold("section-break", sensitivity), {}
    hopeful = set(np.flatnonzero(boundary + _LARGEST_LEAP > threshold).tolist())
    for paragraph, block in enumerate(document.paragraphs):
        if (row := block.first) not in hopeful or block.kind is not Kind.BODY:
            continue
        section = document.section_of(paragraph)
        rows = document.indices_of(section)
        before, after = range(rows.start + (section.title is not None), row), range(row, rows.stop)
        if min(len(before), len(after)) < _FEWEST_SENTENCES:
            continue
        score = float(boundary[row]) + _leap(evidence, before[-_SIDE:], after[:_SIDE])
        if score > threshold and _could_take_heading(evidence.flow, paragraph, section):
            score -= _doubts(document, paragraph, section)
            if score > threshold:
                breaks[paragraph] = score
    return breaks


def _leap(evidence: Evidence, before: range, after: range) -> float:
    """What counts for the log-odds where no sentence on one side is like any on the other.

    The model learnt from the sections of one text, and is no surer of a wholly new subject.
    """
    if min(len(before), len(after)) < _SHORTEST_SIDE:
        return 0
    meanings = evidence.predictions.meanings
    closest = float((meanings(before) @ meanings(after).T).max())
    shortfall = evidence.manifest.unrelated + _AKIN - closest
    return min(max(_STEEPNESS * shortfall, 0), _LARGEST_LEAP)


def _doubts(document: Document, paragraph: int, section: Section) -> float:
    """What counts against the log-odds."""
    rows = document.indices_of(section)
    opening = document.sentences[rows.start : min(rows.stop, rows.start + _SHORT_SECTION)]
    doubts = int(sum(sentence.words for sentence in opening) < _SHORT_SECTION)
    doubts += refers_back(document.paragraphs[paragraph].sentences[0].text)
    if len(document.sections) <= _FEW_SECTIONS:
        return doubts
    # The model cannot see the thread run through code or a proof, and a writer who uses headings
    # has usually put one there if it did not.
    after_display = document.paragraphs[paragraph - 1].kind is not Kind.BODY
    return doubts + after_display + _CONTENT * _is_among_long_sections(document, paragraph)


def _is_among_long_sections(document: Document, paragraph: int) -> bool:
    own = document.section_index(paragraph)
    near = range(
        max(own - _NEAR_SECTIONS, 0), min(own + _NEAR_SECTIONS + 1, len(document.sections))
    )
    lengths = {index: len(document.indices_of(document.sections[index])) for index in near}
    own_length = lengths.pop(own)
    return max(lengths.values()) >= max(_LONG_SECTION, own_length / 1.5)


def _could_take_heading(flow: Flow, paragraph: int, section: Section) -> bool:
    earlier = range(max(section.paragraphs.start, paragraph - _LOOK_BACK), paragraph)
    return (
        flow.runs_through(paragraph)
        and not flow.is_introduced(paragraph)
        and not flow.is_titled(paragraph)
        and not flow.is_step(paragraph)
        and any(map(flow.runs_through, reversed(earlier)))
    )


def _level(evidence: Evidence, paragraph: int) -> int:
    document = evidence.document
    is_major = evidence.predictions.level[document.paragraphs[paragraph].first] > 0
    beside = max(document.section_of(paragraph).level, _top_level(document))
    return min(beside + (not is_major), _DEEPEST_LEVEL)


def _top_level(document: Document) -> int:
    """The level of the document's main sections, which a title stands above."""
    first = next((block for block in document.paragraphs[:3] if block.kind is Kind.HEADING), None)
    later = [section.level for section in document.sections[1:40] if section.title is not None]
    if first is None:
        return min(later, default=2)
    return first.level if first.level in later else first.level + 1
