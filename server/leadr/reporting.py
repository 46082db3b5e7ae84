"""An analysis as the records of `leadr.report`: indices and offsets become lines and text."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from leadr import findings, report
from leadr.coherence import coherence
from leadr.document import Document, Span
from leadr.outline import OutlineSection, outline
from leadr.sections import prose_in

if TYPE_CHECKING:
    from leadr.analysis import Analysis

# Enough that a PPD still adds up to 1, and few enough for JSON to stay readable.
_DIGITS = 5


def full_report(analysis: Analysis) -> report.Report:
    sentences = located_sentences(analysis)
    return report.Report(
        words=analysis.document.words,
        findings=tuple(located_finding(analysis, finding) for finding in analysis.findings),
        sentences=sentences,
        outline=located_outline(analysis),
        coherence=coherence_of(sentences),
        notice=analysis.notice,
    )


def located_finding(analysis: Analysis, finding: findings.Finding) -> report.Finding:
    document, other = analysis.document, finding.related
    return report.Finding(
        *_range(document, finding.span),
        code=finding.code,
        message=finding.message,
        text=finding.text,
        confidence=round(float(finding.confidence), _DIGITS),
        related=report.Related(*_range(document, other.span), other.message) if other else None,
        fixes=tuple(_located_fix(document, fix) for fix in analysis.fixes(finding)),
    )


def located_sentences(analysis: Analysis) -> tuple[report.Sentence, ...]:
    """Every sentence but the headings. There are none if the text is not English."""
    document, predictions = analysis.document, analysis.predictions
    if predictions is None:
        return ()
    return tuple(
        report.Sentence(
            *_range(document, document.span_of(row)),
            text=document.sentences[row].text,
            position=_rounded(predictions.position[row].tolist()),
            key=round(float(predictions.key[row]), _DIGITS),
        )
        for row in prose_in(document)
    )


def coherence_of(sentences: Iterable[report.Sentence]) -> float | None:
    return _coherence([sentence.position for sentence in sentences])


def located_summary(document: Document, rows: Iterable[int]) -> report.Summary:
    return report.Summary(
        tuple(
            report.Passage(*_range(document, document.span_of(row)), document.sentences[row].text)
            for row in rows
        )
    )


def located_outline(analysis: Analysis) -> tuple[report.Section, ...]:
    return tuple(_located_section(analysis, section) for section in outline(analysis))


def _located_section(analysis: Analysis, section: OutlineSection) -> report.Section:
    document, predictions, key = analysis.document, analysis.predictions, section.key_sentence
    positions = predictions.position[section.sentences].tolist() if predictions else []
    return report.Section(
        title=section.title,
        level=section.level,
        line=document.lines.line(section.opening.start),
        words=section.words,
        key_sentence=None if key is None else document.sentences[key].text,
        paragraphs=tuple(
            report.Paragraph(
                document.lines.line(paragraph.span.start),
                paragraph.words,
                document.sentences[paragraph.key_sentence].text,
            )
            for paragraph in section.paragraphs
        ),
        detected=section.detected,
        coherence=_coherence(positions),
    )


def _located_fix(document: Document, fix: findings.Fix) -> report.Fix:
    edits = (report.Edit(*_range(document, edit.span), *edit.span, edit.text) for edit in fix.edits)
    return report.Fix(fix.title, tuple(edits))


def _coherence(positions: list[tuple[float, ...]]) -> float | None:
    tau = coherence(positions)
    return None if tau is None else round(tau, _DIGITS)


def _rounded(values: Iterable[float]) -> tuple[float, ...]:
    return tuple(round(value, _DIGITS) for value in values)


def _range(document: Document, span: Span) -> tuple[int, int, int, int]:
    return (*document.lines.position(span.start), *document.lines.position(span.end))
