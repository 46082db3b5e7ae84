"""`off-topic`: a sentence or paragraph that connects to nothing around it."""

from leadr.document import Document
from leadr.editing import remove_paragraph, remove_sentence
from leadr.findings import Finding, Fix
from leadr.rules.evidence import Evidence
from leadr.rules.strays import Stray


def find(evidence: Evidence, strays: list[Stray]) -> list[Finding]:
    return [
        evidence.finding(
            "off-topic",
            f"This {stray.noun} does not connect to what is around it.",
            stray.subject,
            stray.score,
        )
        for stray in strays
        if stray.place is None
    ]


def fix(document: Document, finding: Finding) -> Fix | None:
    first = finding.subject.start
    if len(finding.subject) > 1:
        edits = remove_paragraph(document, document.paragraph_index(first))
        return Fix("Remove this paragraph", edits) if edits else None
    edits = remove_sentence(document, first)
    return Fix("Remove this sentence", edits) if edits else None
