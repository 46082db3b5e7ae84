"""The inputs of `document.onnx` for a stretch of sentences. Training makes its own with these."""

from collections.abc import Sequence

import numpy as np

from leadr.model.encoder import Encoded
from leadr.model.layout import Layout
from leadr.model.overlaps import overlaps
from leadr.predictions import Floats


def document_inputs(
    sentences: Sequence[Encoded], layout: Floats, context: Floats
) -> dict[str, Floats]:
    shared, novelty = overlaps([sentence.terms for sentence in sentences])
    return {
        "features": np.array([sentence.features for sentence in sentences]).astype(np.float32),
        "context": context,
        "layout": layout,
        "overlaps": shared,
        "novelty": novelty,
    }


def context_vectors(sentences: Sequence[Encoded], layout: Floats, window: int | None) -> Floats:
    """The mean around each sentence. It is free of order and leaves headings out.

    A PPD that saw layout would read its position off the headings, and never disagree with them.
    """
    is_prose = 1 - layout[:, Layout.HEADING, None].astype(np.float64)
    parts = np.array([sentence.context for sentence in sentences]) * is_prose
    # These sums are exact, so they do not depend on where the stretch starts.
    totals = np.cumsum(np.pad(np.hstack([parts, is_prose]), ((1, 0), (0, 0))), axis=0)
    rows = np.arange(len(sentences))
    each_way = len(rows) if window is None else window
    sums = (
        totals[np.minimum(rows + each_way + 1, len(rows))] - totals[np.maximum(rows - each_way, 0)]
    )
    means: Floats = (sums[:, :-1] / np.maximum(sums[:, -1:], 1)).astype(np.float32)
    return means
