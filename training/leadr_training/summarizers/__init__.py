"""Baseline summarizers, all of one call shape, and the score that compares them."""

from leadr_training.summarizers.classic import SUMY
from leadr_training.summarizers.oracle import oracle
from leadr_training.summarizers.passage import Passage, Summarizer
from leadr_training.summarizers.positional import last, lead, lead_multi, random_sentences
from leadr_training.summarizers.rouge import Rouge, rouge

BASELINES: dict[str, Summarizer] = {
    "Lead": lead,
    "Lead-multi": lead_multi,
    "Last": last,
    "Random": random_sentences,
    **SUMY,
    "Oracle": oracle,
}

__all__ = ["BASELINES", "Passage", "Rouge", "Summarizer", "oracle", "rouge"]
