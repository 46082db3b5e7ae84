import numpy as np

from leadr.model.lexicon import Lexicon
from leadr.model.overlaps import overlaps

TEXTS = ["The caches expire.", "Rain fell.", "We tested caching.", "", "Rain, rain and more rain."]
TERMS = [Lexicon([]).terms(text) for text in TEXTS]


def test_sentences_overlap_where_they_share_a_stem_within_the_window():
    band, _ = overlaps(TERMS, window=2)
    pairs = {(row, row + offset - 2) for row, offset in np.argwhere(band.any(axis=-1))}
    assert pairs == {(0, 2), (2, 0)}


def test_novelty_says_on_which_side_a_word_is_absent():
    _, novelty = overlaps(TERMS, window=3)
    before, after, both = novelty[4]
    assert (before, both) == (0, 0)
    assert after > 0


def test_one_row_alone_equals_that_row_of_the_whole():
    whole, one = overlaps(TERMS, window=4), overlaps(TERMS, window=4, only=1)
    for all_rows, own in zip(whole, one, strict=True):
        np.testing.assert_array_equal(all_rows[1:2], own)
