import math

import pytest

from leadr_training.intervals import Interval, mean_interval, ratio_interval


def test_the_interval_of_a_mean_is_two_standard_errors_each_way():
    values = [0, 1] * 200
    assert mean_interval(values) == pytest.approx((0.5, 0.451, 0.549), abs=0.006)
    assert mean_interval(values) == mean_interval(values)


def test_a_ratio_is_of_totals_and_not_a_mean_of_ratios():
    assert ratio_interval([1, 0, 0], [1, 9, 0]).value == 0.1
    assert math.isnan(ratio_interval([], []).value)


def test_text():
    assert Interval(0.01, -0.002, 0.025).text(scale=100, signed=True) == "+1.0 (-0.2 to +2.5)"
