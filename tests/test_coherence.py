import random
from itertools import combinations

import pytest

from leadr.coherence import coherence


def certain(quantiles):
    return [[float(index == quantile) for index in range(11)] for quantile in quantiles]


@pytest.mark.parametrize(
    ("quantiles", "expected"),
    [([0, 4, 10], 1), ([10, 4, 0], -1), ([0, 10, 4], 1 / 3), ([3, 3], 0), ([3], None), ([], None)],
)
def test_known_orders(quantiles, expected):
    assert coherence(certain(quantiles)) == pytest.approx(expected)


def test_it_agrees_with_counting_every_pair():
    quantiles = random.Random(1).choices(range(11), k=200)
    signs = [(later > earlier) - (later < earlier) for earlier, later in combinations(quantiles, 2)]
    assert coherence(certain(quantiles)) == pytest.approx(sum(signs) / len(signs))
