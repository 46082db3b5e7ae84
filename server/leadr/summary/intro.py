"""LeadR's intro scores and summary extraction (Bohn and Ling, 2018), on plain arrays.

The defaults are the paper's settings.
"""

import numpy as np

from leadr.predictions import Floats


def intro_scores(positions: Floats, decay: float = 0.5, targets: int = 5) -> Floats:
    """Equation 5: how much each sentence and its successors sound like an introduction.

    `positions` has one PPD a row, of any number of quantiles, and `decay` is γ. The equation as
    printed is off by one: here the first target is compared with the sentence itself. Sentences
    past the end add nothing.
    """
    count, quantiles = positions.shape
    similarity = _unit(positions) @ _unit(target_distributions(quantiles, targets)).T
    scores = np.zeros(count, np.float32)
    for step in range(min(targets, count)):
        scores[: count - step] += decay**step * similarity[step:, step]
    return scores


def target_distributions(quantiles: int, targets: int = 5) -> Floats:
    """The PPDs of an archetypal introduction: from "surely first" to "could be anywhere"."""
    first = np.eye(1, quantiles)[0]
    return np.linspace(first, np.full(quantiles, 1 / quantiles), targets, dtype=np.float32)


def select_spans(
    scores: Floats, vectors: Floats, sentences: int, span_length: int = 3, balance: float = 0.7
) -> list[int]:
    """Algorithm 1: the rows of a summary, in order, chosen `span_length` (sl) at a time.

    `balance` (λ) weighs a span's intro score against its likeness to the spans already chosen. A
    span's vector is the sum of its rows of `vectors`. As printed the algorithm can loop for ever,
    so a start is used once only, and the best score wins whatever its sign.
    """
    count = len(scores)
    spans = vectors.astype(np.float32)
    for step in range(1, min(span_length, count)):
        spans[:-step] += vectors[step:]
    spans = _unit(spans)
    likeness = np.zeros(count, np.float32)
    unused = np.ones(count, bool)
    summary: set[int] = set()
    while len(summary) < min(sentences, count):
        best = int(np.where(unused, balance * scores - (1 - balance) * likeness, -np.inf).argmax())
        similarity = spans @ spans[best]
        likeness = np.maximum(likeness, similarity) if summary else similarity
        unused[best] = False
        length = min(span_length, sentences - len(summary))
        summary.update(range(best, min(best + length, count)))
    return sorted(summary)


def _unit(rows: Floats) -> Floats:
    unit: Floats = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
    return unit
