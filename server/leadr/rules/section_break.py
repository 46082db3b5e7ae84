"""`section-break`: a new topic starts, and no heading marks it."""

from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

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
    if sensitivity not in evidence.breaks:
        threshold = evidence.threshold("section-break", sensitivity)
        evidence.breaks[sensitivity] = _breaks_above(evidence, threshold)
    return evidence.breaks[sensitivity]


def _breaks_above(evidence: Evidence, threshold: float) -> dict[int, float]:
    document, boundary, breaks = evidence.document, evidence.predictions.boundary.tolist(), {}
    extents = [document.indices_of(section) for section in document.sections]
    for index, (section, rows) in enumerate(zip(document.sections, extents, strict=True)):
        start = rows.start + (section.title is not None)
        if rows.stop - start < 2 * _FEWEST_SENTENCES:
            continue
        doubt = _section_doubts(document, extents, index)
        for paragraph in section.paragraphs:
            block = document.paragraphs[paragraph]
            before, after = range(start, block.first), range(block.first, rows.stop)
            if block.kind is not Kind.BODY or min(len(before), len(after)) < _FEWEST_SENTENCES:
                continue
            score = boundary[block.first] - doubt
            if score + _LARGEST_LEAP <= threshold:
                continue
            score += _leap(evidence, before[-_SIDE:], after[:_SIDE])
            if score > threshold and _could_take_heading(evidence.flow, paragraph, section):
                score -= _paragraph_doubts(document, paragraph)
                if score > threshold:
                    breaks[paragraph] = score
    return breaks


def _leap(evidence: Evidence, before: range, after: range) -> float:
    """What counts for the log-odds where no sentence on one side is like any on the other.

    The model learnt from the sections of one text, and is no surer of a wholly new subject.
    """
    if min(len(before), len(after)) < _SHORTEST_SIDE:
        return 0
    shortfall = evidence.manifest.unrelated + _AKIN - evidence.predictor.kinship(before, after)
    return min(max(_STEEPNESS * shortfall, 0), _LARGEST_LEAP)


def _section_doubts(document: Document, extents: list[range], index: int) -> float:
    """What counts against the log-odds anywhere in a section. `extents` has each one's rows."""
    rows = extents[index]
    words = accumulate(document.sentences[row].words for row in rows)
    is_short = not any(total >= _SHORT_SECTION for total in words)
    if len(extents) <= _FEW_SECTIONS:
        return is_short
    before = extents[max(index - _NEAR_SECTIONS, 0) : index]
    longest = max(map(len, before + extents[index + 1 : index + 1 + _NEAR_SECTIONS]))
    return is_short + _CONTENT * (longest >= max(_LONG_SECTION, len(rows) / 1.5))


def _paragraph_doubts(document: Document, paragraph: int) -> int:
    # The model cannot see the thread run through code or a proof, and a writer who uses headings
    # has usually put one there if it did not.
    uses_headings = len(document.sections) > _FEW_SECTIONS
    after_display = uses_headings and document.paragraphs[paragraph - 1].kind is not Kind.BODY
    return after_display + refers_back(document.paragraphs[paragraph].sentences[0].text)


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
