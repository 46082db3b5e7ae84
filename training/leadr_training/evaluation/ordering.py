"""Public benchmarks of coherence: an intruding sentence, and the order of sentences."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from leadr.analysis import Analyzer
from leadr.coherence import coherence
from leadr.model.bundle import Bundle
from leadr.predictions import Predictions
from leadr_training.corpus.article import escape
from leadr_training.evaluation.table import Row
from leadr_training.intervals import mean_interval

Record = dict[str, Any]


def intruder_row(bundle: Bundle, records: Sequence[Record]) -> Row:
    """A pair is right if the worst misfit is in the text with the intruder."""
    wins = []
    for record in records:
        texts = (_predictions(bundle, record[version]) for version in ("original", "corrupted"))
        sound, damaged = (own.stray_sentence.max() if own else -np.inf for own in texts)
        wins.append(_win(damaged, sound))
    return Row("INSteD Wiki: pairs told apart, %", mean_interval(wins).text(1, 100), "chance 50")


def ordering_row(bundle: Bundle, records: Sequence[Record]) -> Row:
    taus = [_coherence(bundle, record["sentences"]) for record in records]
    return Row("NIPS abstracts: Kendall's tau", mean_interval(taus).text(2), "chance 0")


def shuffling_row(bundle: Bundle, records: Sequence[Record]) -> Row:
    shares = []
    for record in records:
        sentences = record["sentences"]
        true = _coherence(bundle, sentences)
        shuffles = ([sentences[place] for place in order] for order in record["permutations"])
        shares.append(np.mean([_win(true, _coherence(bundle, shuffle)) for shuffle in shuffles]))
    result = mean_interval(shares).text(1, 100)
    return Row("Accident reports: true order preferred, %", result, "chance 50")


def _predictions(bundle: Bundle, sentences: Sequence[str]) -> Predictions | None:
    return Analyzer(bundle).analyze(" ".join(map(escape, sentences))).predictions


def _coherence(bundle: Bundle, sentences: Sequence[str]) -> float:
    """One sentence a paragraph, as lower-case text cannot be split. The PPD sees no layout."""
    analysis = Analyzer(bundle).analyze("\n\n".join(map(escape, sentences)))
    if analysis.predictions is None:
        return 0
    firsts = [block.first for block in analysis.document.paragraphs if block.sentences]
    return coherence(analysis.predictions.position[firsts].tolist()) or 0


def _win(own: float, other: float) -> float:
    return 0.5 if own == other else float(own > other)
