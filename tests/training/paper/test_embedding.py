import numpy as np
import pytest
import torch

from leadr.model.fasttext import PADDING, UNKNOWN, Vocabulary
from leadr_training.paper.table import WordTable

ENTRIES = ["the", "ferry", "sank", ".", *(f"word{number}" for number in range(200))]
THE, FERRY, SANK, STOP = 2, 3, 4, 5


@pytest.fixture(scope="module")
def table():
    # Far from the origin, as trained vectors are.
    vectors = np.random.default_rng(0).normal(3, 1, (len(ENTRIES), 300)).astype(np.float32)
    return WordTable(Vocabulary(ENTRIES, [0.1, 4.0, 2.0, 0.0] + [3.0] * 200), vectors, seed=0)


def vector(table, row):
    return table(torch.tensor(row))


def test_equations_2_to_4(table):
    words = torch.tensor([[THE, FERRY, SANK, PADDING], [FERRY, PADDING, PADDING, PADDING]])
    the, ferry, sank = (vector(table, row) for row in (THE, FERRY, SANK))
    three = [the + ferry / 4, the / 4 + ferry + sank / 4, ferry / 4 + sank]
    one = [ferry, ferry / 4, ferry * 0]
    expected = torch.stack([torch.cat(three), torch.cat(one)])
    torch.testing.assert_close(table.stretched(words, resolution=3, blending=2), expected)
    torch.testing.assert_close(table.stretched(words, 1, 6)[0], the + ferry + sank)


def test_context_leaves_out_stop_words_and_counts_an_unknown_word_as_zero(table):
    context = table.context(torch.tensor([[THE, FERRY, UNKNOWN, STOP, PADDING]]))
    torch.testing.assert_close(context[0], vector(table, FERRY) / 2)


def test_topic_weighs_by_tf_idf(table):
    summed = 4 * vector(table, FERRY) + 2 * 2 * vector(table, SANK)
    topic = table.topic(torch.tensor([[FERRY, SANK, SANK, STOP]]))
    torch.testing.assert_close(topic[0], summed / summed.norm())


def test_unrelated_sentences_are_not_alike(table):
    meanings = table.meaning(torch.arange(6, 206).reshape(20, 10))
    assert abs((meanings[:10] @ meanings[10:].T).mean()) < 0.1
