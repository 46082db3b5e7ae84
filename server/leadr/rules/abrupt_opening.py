"""`abrupt-opening`: a document or section starts with what reads like a middle or an end."""

from leadr.anaphora import refers_back
from leadr.document import Document
from leadr.editing import move_sentence
from leadr.findings import Finding, Fix, Place
from leadr.rules.buried_lead import DEPTHS, could_open
from leadr.rules.evidence import Evidence

# An opener is not abrupt if its PPD puts this much on the first quantile.
_SOUNDS_LIKE_A_START = 0.3
_FEWEST_SENTENCES = 3


def find(evidence: Evidence) -> list[Finding]:
    document, predictions = evidence.document, evidence.predictions
    findings = []
    for row in evidence.above("abrupt-opening", predictions.abrupt):
        index = document.paragraph_index(row)
        section = document.section_of(index)
        stop = document.indices_of(section).stop
        if (
            evidence.flow.opener(index) != row
            or not evidence.flow.can_judge(row)
            or stop - row < _FEWEST_SENTENCES
            or not _leans_on_something(document.sentences[row].text, section.title)
            or predictions.position[row, 0] >= _SOUNDS_LIKE_A_START
        ):
            continue
        later = range(row, min(stop, row + DEPTHS.stop))
        openers = [other for other in later if could_open(evidence, other, row)]
        better = max(openers, key=lambda other: predictions.buried[other], default=None)
        whole = "document" if section.title is None else "section"
        findings.append(
            evidence.finding(
                "abrupt-opening",
                f"This {whole} opens as if something came before it.",
                range(row, row + 1),
                float(predictions.abrupt[row]),
                related=None if better is None else evidence.related(better, "This could open it."),
                mover=better,
                destination=Place(row, after=False),
            )
        )
    return findings


def _leans_on_something(opener: str, title: str | None) -> bool:
    """The score alone also flags sections that simply get to the point. A question is a lead-in."""
    return refers_back(opener) and not (title or "").endswith("?")


def fix(document: Document, finding: Finding) -> Fix | None:
    if finding.mover is None or finding.destination is None:
        return None
    edits = move_sentence(document, finding.mover, finding.destination)
    line = document.lines.line(document.span_of(finding.mover).start)
    return Fix(f"Open with the sentence at line {line}", edits) if edits else None
