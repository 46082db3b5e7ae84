"""How close sentences stand to the order that their predicted positions suggest."""

from collections.abc import Sequence


def coherence(positions: Sequence[Sequence[float]]) -> float | None:
    """Kendall's tau between the real order and the order by mean predicted position.

    1 is the suggested order and -1 its reverse. Fewer than two sentences have no order.
    """
    count = len(positions)
    if count < 2:
        return None
    means = [sum(quantile * share for quantile, share in enumerate(ppd)) for ppd in positions]
    in_order, out_of_order = _rising_pairs(means), _rising_pairs(means[::-1])
    return (in_order - out_of_order) / (count * (count - 1) / 2)


def _rising_pairs(values: list[float]) -> int:
    """The pairs whose later value is the greater, counted with a Fenwick tree in O(n log n)."""
    ranks = {value: rank for rank, value in enumerate(sorted(set(values)), 1)}
    seen = [0] * (len(ranks) + 1)
    pairs = 0
    for value in values:
        node = ranks[value] - 1
        while node:
            pairs += seen[node]
            node -= node & -node
        node = ranks[value]
        while node < len(seen):
            seen[node] += 1
            node += node & -node
    return pairs
