"""The search for where a stray belongs. Each result comes with a certainty from 0 to 1."""

from bisect import bisect_left

import numpy as np
from numpy.typing import NDArray

from leadr.findings import Place
from leadr.predictions import Floats
from leadr.rules.evidence import Evidence

# A nearer place is a matter of taste, not of structure.
_NEAREST = 3
# A paragraph's home is judged by this many of its sentences, over this many others each way.
_WITNESSES = 4
_NEIGHBOURHOOD = 16
_CANDIDATES = 6


def better_place(evidence: Evidence, subject: range) -> tuple[Place | None, float]:
    if len(subject) > 1:
        return _place_for_paragraph(evidence, subject)
    return _place_for_sentence(evidence, subject.start)


def _place_for_sentence(evidence: Evidence, row: int) -> tuple[Place | None, float]:
    """The best gap in the paragraph that most probably wants the sentence."""
    document = evidence.document
    around, odds = evidence.predictor.place_odds([row], range(row, row + 1))
    [shares] = _shares(odds)
    best: tuple[Place | None, float] = (None, 0)
    for gap in np.argsort(-shares, kind="stable")[:_CANDIDATES]:
        index = document.paragraph_index(around[gap])
        rows = document.paragraphs[index].indices
        share = float(
            shares[bisect_left(around, rows.start) : bisect_left(around, rows.stop)].sum()
        )
        if share > best[1]:
            suits = abs(around[gap] - row) > _NEAREST and evidence.flow.can_judge(around[gap])
            best = (Place(around[gap], after=True) if suits else None, share)
    return best


def _place_for_paragraph(evidence: Evidence, rows: range) -> tuple[Place | None, float]:
    """The best gap between paragraphs, in the stretch that all its sentences point to."""
    witnesses = sorted({*rows[: _WITNESSES - 1], rows[-1]})
    around, odds = evidence.predictor.place_odds(witnesses, rows)
    if not around:
        return None, 0
    shares = _shares(odds)
    start, stop, certainty = max(
        (
            (start, stop, float(np.exp(np.log(shares[:, start:stop].sum(1) + 1e-6).mean())))
            for gap in np.argsort(-shares.sum(0), kind="stable")[:_CANDIDATES]
            for start, stop in [_neighbourhood(evidence, around, int(gap))]
        ),
        key=lambda stretch: stretch[2],
    )
    if around[start] <= rows.start - 1 <= around[stop - 1]:
        return None, certainty
    ends = np.log(shares[0] + 1e-9) + np.log(shares[-1] + 1e-9)
    for gap in start + np.argsort(-ends[start:stop], kind="stable"):
        if place := _between_paragraphs(evidence, around[gap]):
            return place, certainty
    return None, certainty


def _shares(odds: Floats) -> NDArray[np.float64]:
    """The probability of the gap after each sentence. The rest is the chance that none suits."""
    weights = np.exp(odds.astype(np.float64))
    shares: NDArray[np.float64] = weights[:, 1:] / (1 + weights.sum(1, keepdims=True))
    return shares


def _neighbourhood(evidence: Evidence, around: list[int], gap: int) -> tuple[int, int]:
    """The gaps near this one that are in the same section."""
    document = evidence.document
    rows = document.indices_of(document.section_of(document.paragraph_index(around[gap])))
    return (
        max(bisect_left(around, rows.start), gap - _NEIGHBOURHOOD),
        min(bisect_left(around, rows.stop), gap + _NEIGHBOURHOOD + 1),
    )


def _between_paragraphs(evidence: Evidence, row: int) -> Place | None:
    """The place after a sentence, if a paragraph can stand there."""
    flow, index = evidence.flow, evidence.document.paragraph_index(row)
    if row != evidence.document.paragraphs[index].indices[-1] or flow.is_introduced(index + 1):
        return None
    if flow.runs_through(index):
        return Place(row, after=True)
    return Place(row + 1, after=False) if flow.opener(index) == row + 1 else None
