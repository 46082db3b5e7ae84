"""`misplaced`: a sentence or paragraph that fits better somewhere else."""

from leadr.document import Document
from leadr.editing import move_paragraph, move_sentence
from leadr.findings import Finding, Fix, Place
from leadr.rules.evidence import Evidence
from leadr.rules.strays import Stray


def find(evidence: Evidence, strays: list[Stray]) -> list[Finding]:
    return [
        evidence.finding(
            "misplaced",
            f"This {stray.noun} fits better at line {_line(evidence.document, stray.place)}.",
            stray.subject,
            stray.score,
            related=evidence.related(
                stray.place.sentence, f"It fits {'after' if stray.place.after else 'before'} this."
            ),
            destination=stray.place,
        )
        for stray in strays
        if stray.place
    ]


def fix(document: Document, finding: Finding) -> Fix | None:
    first, place = finding.subject.start, finding.destination
    if place is None:
        return None
    if len(finding.subject) > 1:
        noun, edits = "paragraph", move_paragraph(document, document.paragraph_index(first), place)
    else:
        noun, edits = "sentence", move_sentence(document, first, place)
    return Fix(f"Move this {noun} to line {_line(document, place)}", edits) if edits else None


def _line(document: Document, place: Place) -> int:
    span = document.span_of(place.sentence)
    return document.lines.line(span.end if place.after else span.start)
