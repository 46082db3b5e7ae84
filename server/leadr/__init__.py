"""A writing assistant that reads for structure. docs/python-api.md is the manual.

The models load on first use, and not on import, so that the commands start quickly.
"""

from __future__ import annotations

from os import PathLike, fspath
from typing import TYPE_CHECKING

from leadr.errors import BundleError, LeadrError, LimitError, NoSummaryError
from leadr.findings import SENSITIVITIES, Code, Sensitivity
from leadr.report import (
    Edit,
    Finding,
    Fix,
    Method,
    Paragraph,
    Passage,
    Related,
    Report,
    Section,
    Sentence,
    Summary,
)

if TYPE_CHECKING:
    from leadr.analysis import Analysis
    from leadr.predictions import Floats

__version__ = "0.1.0"

__all__ = [
    "BundleError",
    "Code",
    "Edit",
    "Finding",
    "Fix",
    "LeadrError",
    "LimitError",
    "Method",
    "NoSummaryError",
    "Paragraph",
    "Passage",
    "Related",
    "Report",
    "Section",
    "Sensitivity",
    "Sentence",
    "Summary",
    "__version__",
    "analyze",
    "document_vector",
    "summarize",
]


def analyze(
    text: str,
    *,
    format: str = "markdown",
    sensitivity: Sensitivity = "normal",
    model: str | PathLike[str] = "default",
) -> Report:
    """A text's findings with their fixes, its sentences and its reverse outline."""
    from leadr.reporting import full_report

    return full_report(_analysis(text, format, model, sensitivity))


def summarize(
    text: str,
    *,
    sentences: int | None = None,
    section: str | None = None,
    method: Method = "key",
    format: str = "markdown",
    model: str | PathLike[str] = "default",
) -> Summary:
    """Some of a text's own sentences that stand for it, or for the section with a given title.

    Raises `NoSummaryError`, which says why, if there is nothing to summarize.
    """
    from leadr import summary
    from leadr.reporting import located_summary

    analysis = _analysis(text, format, model)
    span = None if section is None else summary.section_titled(analysis, section).span
    return located_summary(analysis.document, summary.summarize(analysis, span, method, sentences))


def document_vector(
    text: str, *, format: str = "markdown", model: str | PathLike[str] = "default"
) -> Floats:
    """The average meaning of a text's key sentences, as a numpy vector of length 1.

    The dot product of two such vectors from one model says how alike two texts are. Raises
    `NoSummaryError` if the text has no English prose.
    """
    from leadr import summary

    return summary.document_vector(_analysis(text, format, model))


def _analysis(
    text: str, format: str, model: str | PathLike[str], sensitivity: Sensitivity = "normal"
) -> Analysis:
    from leadr.analysis import Analyzer
    from leadr.model.bundle import load_bundle

    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}: read or decode it first.")
    if sensitivity not in SENSITIVITIES:
        raise LeadrError(f"Unknown sensitivity {sensitivity!r}: use {', '.join(SENSITIVITIES)}.")
    return Analyzer(load_bundle(fspath(model))).analyze(text, format, sensitivity)
