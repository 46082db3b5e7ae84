"""Document and predictions -> findings and their fixes. One file a rule."""

from collections.abc import Callable

from leadr.document import Document
from leadr.findings import Finding, Fix
from leadr.rules import (
    abrupt_opening,
    buried_lead,
    misplaced,
    off_topic,
    repetition,
    section_break,
)
from leadr.rules.evidence import Evidence
from leadr.rules.strays import find_strays


def find_all(evidence: Evidence) -> list[Finding]:
    """The findings in document order, and one for each problem.

    A stray paragraph also looks like two topic changes, and a buried lead leaves an abrupt opening.
    The finding that names the cause is kept.
    """
    strays = find_strays(evidence)
    causes = [
        *repetition.find(evidence),
        *buried_lead.find(evidence),
        *misplaced.find(evidence, strays),
        *off_topic.find(evidence, strays),
    ]
    findings: list[Finding] = []
    taken: set[int] = set()
    for finding in causes:
        if taken.isdisjoint(finding.subject):
            findings.append(finding)
            taken.update(finding.subject)
    explained = taken | {finding.subject.stop for finding in findings}
    explained |= {
        finding.destination.sentence
        for finding in findings
        if finding.destination and not finding.destination.after
    }
    symptoms = [*section_break.find(evidence), *abrupt_opening.find(evidence)]
    findings += [finding for finding in symptoms if finding.subject.start not in explained]
    return sorted(findings, key=lambda finding: finding.span)


def fixes_for(document: Document, finding: Finding, rarity: Callable[[str], int]) -> list[Fix]:
    """None is offered where the edit would break the markup or strand the next sentence."""
    match finding.code:
        case "section-break":
            fix = section_break.fix(document, finding, rarity)
        case "off-topic":
            fix = off_topic.fix(document, finding)
        case "misplaced":
            fix = misplaced.fix(document, finding)
        case "buried-lead":
            fix = buried_lead.fix(document, finding)
        case "abrupt-opening":
            fix = abrupt_opening.fix(document, finding)
        case "repetition":
            fix = repetition.fix(document, finding)
    return [fix] if fix else []
