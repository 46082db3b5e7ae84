"""Stemmed, full-length F1 ROUGE."""

from collections.abc import Iterable
from typing import NamedTuple

from rouge_score_rs import RougeScorer

# With a sentence on each line, `rougeLsum` is what the Perl script calls ROUGE-L.
_KINDS = ["rouge1", "rouge2", "rougeLsum"]
_SCORER = RougeScorer(_KINDS, use_stemmer=True)


class Rouge(NamedTuple):
    """In points, from 0 to 100."""

    one: float
    two: float
    longest: float


def rouge(summary: Iterable[str], reference: Iterable[str]) -> Rouge:
    scores = _SCORER.score("\n".join(reference), "\n".join(summary))
    return Rouge(*(100 * scores[kind].fmeasure for kind in _KINDS))
