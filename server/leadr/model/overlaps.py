"""The words that each sentence shares with its neighbours. Vectors blur names; these do not."""

from collections.abc import Sequence

import numpy as np

from leadr.model.lexicon import HASH_SHIFT, OPENING, PAIR, RARITY_MASK, Terms
from leadr.predictions import Floats

# How many neighbours each way a sentence is compared with.
WINDOW = 48
OVERLAP_KINDS = 5
NOVELTY_KINDS = 3

_ROW_BITS = 20
# Added to a sentence's weight, so that one shared word does not make a short sentence a match.
_SMOOTHING = 10


def familiar_share(sentences: Sequence[Terms], others: Sequence[Terms]) -> float:
    """The share of the sentences' stems that any of the others has too."""
    terms = np.concatenate(sentences)
    stems = np.unique(terms[terms & PAIR == 0] >> HASH_SHIFT)
    if not len(stems) or not others:
        return 0
    return float(np.isin(stems, np.concatenate(others) >> HASH_SHIFT).mean())


def overlaps(
    sentences: Sequence[Terms], window: int = WINDOW, only: int | None = None
) -> tuple[Floats, Floats]:
    """Overlaps `[sentence, 2 * window + 1, kind]`, and novelty `[sentence, kind]`.

    Novelty is the share of a sentence's words that are absent before it, after it, and from both.
    With `only`, the results have that sentence's row alone.
    """
    count, width = len(sentences), 2 * window + 1
    terms = np.concatenate(sentences)
    rows = np.repeat(np.arange(count), [len(own) for own in sentences])
    weight_of_row = _SMOOTHING + np.bincount(rows, terms & RARITY_MASK, count)

    if only is not None:
        wanted = np.isin(terms >> HASH_SHIFT, sentences[only] >> HASH_SHIFT)
        terms, rows = terms[wanted], rows[wanted]

    # Sorted by term and then by row, a term's nearby uses are the entries around it.
    keys = (terms >> HASH_SHIFT << _ROW_BITS) + rows + window
    order = np.argsort(keys, kind="stable")
    keys, rows, terms = keys[order], rows[order], terms[order]
    asked = np.arange(len(keys)) if only is None else np.flatnonzero(rows == only)
    first = np.searchsorted(keys, keys[asked] - window)
    uses = np.searchsorted(keys, keys[asked] + window, side="right") - first
    own = np.repeat(asked, uses)
    other = np.arange(len(own)) + np.repeat(first - (np.cumsum(uses) - uses), uses)

    result_rows, origin = (count, 0) if only is None else (1, only)
    cells = (rows[own] - origin) * width + rows[other] - rows[own] + window
    rarity = terms[own] & RARITY_MASK
    # A word that few sentences nearby use ties them, however common it is in English.
    local_rarity = rarity / np.maximum(np.repeat(uses, uses) - 1, 1)
    weights = [
        rarity / weight_of_row[rows[own]] * 3,
        rarity / weight_of_row[rows[other]] * 3,
        local_rarity / 10,
        (terms[own] & PAIR > 0) / 2,
        (terms[own] & OPENING > 0) * rarity / 12,
    ]
    shared = np.stack([np.bincount(cells, weight, result_rows * width) for weight in weights], -1)
    band = np.sqrt(shared.astype(np.float32)).reshape(result_rows, width, OVERLAP_KINDS)
    band[:, window] = 0

    new, never_again = first == asked, first + uses == asked + 1
    share = (terms[asked] & RARITY_MASK) / weight_of_row[rows[asked]]
    novelty = [
        np.bincount(rows[asked] - origin, share * absent, result_rows)
        for absent in (new, never_again, new & never_again)
    ]
    return band, np.stack(novelty, -1).astype(np.float32)
