import random

import pytest
from tests.training.corpora import sentence

from leadr_training.summarizers import BASELINES, Passage, oracle, rouge


def passage_of(count):
    chance = random.Random(0)
    sentences = tuple(sentence(chance, "harbour") for _ in range(count))
    return Passage(sentences, sentences[1::4])


@pytest.mark.parametrize("name", BASELINES)
def test_every_summarizer_returns_distinct_indices_in_order(name):
    chosen = BASELINES[name](passage_of(20), 5)
    assert len(chosen) == 5
    assert chosen == sorted(set(chosen) & set(range(20)))


@pytest.mark.parametrize("name", BASELINES)
@pytest.mark.parametrize("sentences", [("Tides turn.",), ("Tides turn.", "* * *", "Tides turn.")])
def test_short_repeated_and_wordless_sentences_are_no_trouble(name, sentences):
    chosen = BASELINES[name](Passage(sentences, ("Tides turn.",)), 6)
    assert chosen[0] == 0
    assert chosen == sorted(set(chosen) & set(range(len(sentences))))


def test_the_positional_baselines():
    passage = passage_of(30)
    assert BASELINES["Lead"](passage, 3) == BASELINES["Lead-multi"](passage, 3) == [0, 1, 2]
    assert BASELINES["Last"](passage, 3) == [27, 28, 29]
    assert BASELINES["Lead-multi"](passage, 8) == [0, 1, 2, 10, 11, 12, 20, 21]


def test_the_oracle_covers_the_reference_once_and_then_stops():
    sentences = (
        "Gulls cried.",
        "The ferry sank.",
        "The ferry sank.",
        "All were saved.",
        "It rained.",
    )
    assert oracle(Passage(sentences, ("The ferry sank.", "All were saved.")), 4) == [1, 3]


def test_rouge_is_stemmed_f1_and_matches_sentence_by_sentence():
    assert rouge(["boats sailing home"], ["boat sailed"]) == pytest.approx((80, 200 / 3, 80))
    assert rouge(["c d", "a b"], ["a b", "c d"]).longest == 100
