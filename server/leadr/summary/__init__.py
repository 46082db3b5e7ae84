"""Summaries made of the writer's own sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from leadr.document import Document, Kind, Span
from leadr.errors import LeadrError, NoSummaryError
from leadr.predictions import Floats, Predictions
from leadr.report import METHODS, Method
from leadr.sections import (
    paragraphs_in,
    prose_in,
    section_at,
    section_titled,
    split_at_topic_changes,
)
from leadr.summary.intro import intro_scores, select_spans
from leadr.summary.key import key_summary

if TYPE_CHECKING:
    from leadr.analysis import Analysis

__all__ = ["METHODS", "Method", "document_vector", "section_at", "section_titled", "summarize"]

SECTION_LENGTH = 3
LONGEST_DEFAULT = 15
# The share of sentences that are key in Tang's paper, which is also "about a tenth".
KEY_SHARE = 0.108


def summarize(
    analysis: Analysis,
    span: Span | None = None,
    method: Method = "key",
    sentences: int | None = None,
) -> list[int]:
    """The indices in `Document.sentences` of a summary of `span`, or of the document, in order."""
    if method not in METHODS:
        raise LeadrError(f"Unknown summary method {method!r}: use {', '.join(METHODS)}.")
    if sentences is not None and sentences < 1:
        raise LeadrError(f"A summary needs at least 1 sentence, not {sentences}.")
    predictions, rows = _prose(analysis, span)
    if len(rows) == 1:
        raise NoSummaryError("There is only one sentence, so there is nothing to summarize.")
    count = sentences or _default_length(len(rows), whole_document=span is None)
    if method == "lead":
        return rows[:count]
    if method == "leadr":
        # Weighted by length, a span's vector is the average over its words, as in the paper.
        words = np.array([analysis.document.sentences[row].words for row in rows], np.float32)
        vectors = predictions.meanings(rows) * words[:, None]
        chosen = select_spans(intro_scores(predictions.position[rows]), vectors, count)
        return [rows[index] for index in chosen]
    if summary := key_summary(
        analysis.document, predictions, rows, count, split_at_topic_changes(analysis)
    ):
        return summary
    raise NoSummaryError("No sentence here reads on its own, so there is no summary.")


def document_vector(analysis: Analysis) -> Floats:
    """The average meaning of the key sentences, scaled to length 1."""
    predictions, rows = _prose(analysis, None)
    count = max(SECTION_LENGTH, round(KEY_SHARE * len(rows)))
    best = np.argsort(-predictions.key[rows], kind="stable")[:count]
    mean: Floats = predictions.meanings([rows[index] for index in best]).mean(axis=0)
    return mean / max(float(np.linalg.norm(mean)), 1e-9)


def _prose(analysis: Analysis, span: Span | None) -> tuple[Predictions, list[int]]:
    rows = prose_in(analysis.document, span)
    if not rows:
        raise NoSummaryError(_why_no_prose(analysis.document, span))
    if analysis.predictions is None:
        raise NoSummaryError("leadr reads English only, so it cannot summarize this text.")
    return analysis.predictions, rows


def _why_no_prose(document: Document, span: Span | None) -> str:
    start, end = span or (0, len(document.source))
    if not document.source[start:end].strip("\ufeff \t\r\n"):
        return "The text is empty, so there is nothing to summarize."
    kinds = {document.paragraphs[index].kind for index in paragraphs_in(document, span)}
    if Kind.OPAQUE in kinds:
        return "There is no prose to summarize, only code, tables or figures."
    if Kind.HEADING in kinds:
        return "There is no prose to summarize, only headings."
    return "There is no prose to summarize, only markup."


def _default_length(available: int, whole_document: bool) -> int:
    tenth = round(available / 10) if whole_document else 0
    return min(max(SECTION_LENGTH, tenth), LONGEST_DEFAULT, available - 1)
