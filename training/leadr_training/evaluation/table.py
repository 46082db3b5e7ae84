"""The rows of the quality table."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from leadr_training.intervals import Interval


class Row(NamedTuple):
    measure: str
    result: str
    detail: str = ""


def by_set(
    measure: str, results: Mapping[str, Interval], digits: int = 0, scale: float = 100
) -> Row:
    """The mean of a share over sets. They are independent, so their intervals add in quadrature."""
    values = list(results.values())
    mean = sum(each.value for each in values) / len(values)
    spread = sum(((each.high - each.low) / 2) ** 2 for each in values) ** 0.5 / len(values)
    detail = ", ".join(f"{name} {each.value * scale:.{digits}f}" for name, each in results.items())
    share = Interval(mean, max(mean - spread, 0), min(mean + spread, 1))
    return Row(measure, share.text(digits, scale), detail)


def markdown_lines(rows: Iterable[Row]) -> Iterable[str]:
    yield "| Measure | Result (95% interval) | Detail |"
    yield "| --- | --- | --- |"
    for row in rows:
        yield f"| {' | '.join(row)} |"
