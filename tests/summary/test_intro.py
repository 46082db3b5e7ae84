import numpy as np
import pytest

from leadr.summary.intro import intro_scores, select_spans, target_distributions


def test_targets_run_from_surely_first_to_anywhere():
    assert target_distributions(2, 3).tolist() == [[1, 0], [0.75, 0.25], [0.5, 0.5]]


def test_an_archetypal_introduction_has_the_highest_possible_score():
    ending = np.eye(11, dtype=np.float32)[[10]]
    scores = intro_scores(np.vstack([ending, target_distributions(11), ending]))
    assert scores.argmax() == 1
    assert scores[1] == pytest.approx(1 + 0.5 + 0.25 + 0.125 + 0.0625)


def test_sentences_past_the_end_add_nothing():
    positions = np.array([[0, 1], [1, 0]], np.float32)
    scores = intro_scores(positions, decay=0.1, targets=2)
    assert scores.tolist() == pytest.approx([0.1 * 0.5**0.5, 1])


def test_spans_are_taken_whole_and_the_last_is_cut_short():
    scores = np.array([0, 5, 0, 0, 0, 0, 9, 0, 0, 0], np.float32)
    assert select_spans(scores, np.eye(10, dtype=np.float32), 5) == [1, 2, 6, 7, 8]


@pytest.mark.parametrize(("balance", "expected"), [(1, [0, 1]), (0.7, [0, 2])])
def test_balance_trades_intro_score_for_novelty(balance, expected):
    scores = np.array([1, 0.9, 0.8], np.float32)
    vectors = np.array([[1, 0], [1, 0], [0, 1]], np.float32)
    assert select_spans(scores, vectors, 2, span_length=1, balance=balance) == expected


def test_it_ends_when_no_score_is_positive_and_too_much_is_asked():
    assert select_spans(np.zeros(4, np.float32), np.ones((4, 2), np.float32), 9) == [0, 1, 2, 3]
