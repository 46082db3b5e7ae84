"""LeadR's staged grid search (Table 2), scored on the dev split by equation 6."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from leadr_training.paper.position import PositionSettings
from leadr_training.paper.training import PaperRun
from leadr_training.reproduction.joined import joined, rouge_of, stories_of
from leadr_training.reproduction.readers import Positions, Reader
from leadr_training.reproduction.tables import table
from leadr_training.reproduction.variants import position_variant, variant_name
from leadr_training.stages import cached

Point = dict[str, Any]
Grid = Mapping[str, Sequence[Any]]

_TENTHS = [step / 10 for step in range(11)]
# The parameters of one stage are searched together, and then fixed for the later stages.
STAGES = [("R", "β"), ("Q",), ("learning rate", "layers"), ("γ",), ("sl",), ("λ",)]
FULL_GRID: Grid = {
    "R": [1, 2, 3, 4, 5, 6],
    "β": [1, 2, 3, 4, 5, 6],
    "Q": [2, 3, 5, 7, 9, 11],
    "learning rate": [3e-3, 1e-3, 3e-4],
    "layers": [(20, 5), (100, 25), (200, 50), (1000, 250)],
    "γ": _TENTHS,
    "sl": [1, 2, 3, 4],
    "λ": _TENTHS,
}
REDUCED_GRID: Grid = {
    **FULL_GRID,
    "R": [1, 2, 5],
    "β": [1, 6],
    "Q": [2, 5, 11],
    "learning rate": [3e-3, 1e-3],
    "layers": [(100, 25), (200, 50)],
}
_REDUCED_EPOCHS = 1
_REDUCED_STORIES = 400
_INITIAL: Point = {"Q": 11, "learning rate": 1e-3, "layers": (200, 50), "γ": 0.5, "sl": 3, "λ": 0.8}
PAPERS_BEST: Point = {"R": 5, "β": 6, **_INITIAL} | {
    "learning rate": 3e-3,
    "layers": (100, 25),
    "λ": 0.7,
}
_SIZES = (1, 2, 3, 4)


class Search(NamedTuple):
    best: Point
    # For each parameter and value, the mean score over the rest of its stage: Figure 4.
    curves: dict[str, dict[Any, float]]
    best_score: float
    papers_score: float


def search(run: PaperRun, full: bool) -> Search:
    scorer = _Scorer(run, full)
    grid = FULL_GRID if full else REDUCED_GRID
    best, curves = dict(_INITIAL), {}
    for names in STAGES:
        choices = product(*(grid[name] for name in names))
        points = [best | dict(zip(names, values, strict=True)) for values in choices]
        scores = np.array([scorer(point) for point in points])
        for name in names:
            curves[name] = {
                value: float(scores[[point[name] == value for point in points]].mean())
                for value in grid[name]
            }
        best = points[int(scores.argmax())]
    return Search(best, curves, scorer(best), scorer(PAPERS_BEST))


def search_table(found: Search) -> str:
    rows = []
    for name, curve in found.curves.items():
        scores = "; ".join(f"{value}: {score:.1f}" for value, score in curve.items())
        rows.append([name, scores, found.best[name], PAPERS_BEST[name]])
    rows.append(["Equation 6", "", f"{found.best_score:.2f}", f"{found.papers_score:.2f}"])
    return table(["Parameter", "Value: score", "Best here", "The paper's best"], rows)


class _Scorer:
    """Equation 6: the mean of ROUGE-1, -2 and -L over one to four joined stories."""

    def __init__(self, run: PaperRun, full: bool) -> None:
        self._run, self._reader = run, Reader(run)
        self._epochs = run.options.position_epochs if full else _REDUCED_EPOCHS
        stories = stories_of(run, "dev")[: None if full else _REDUCED_STORIES]
        self._results = run.work / "results" / f"search-{len(stories)}"
        self._passages = {size: joined(stories, size, run.seed) for size in _SIZES}
        self._positions = lru_cache(1)(self._trained)

    def __call__(self, point: Point) -> float:
        # With one column every word weighs 1, so β changes nothing and one model serves.
        blending = point["β"] if point["R"] > 1 else 1
        settings = PositionSettings(
            point["R"], blending, point["Q"], point["learning rate"], point["layers"]
        )
        extraction = point["γ"], point["sl"], point["λ"]

        def compute() -> float:
            leadr = self._reader.leadr(self._positions(settings), *extraction)
            return float(np.mean([rouge_of(leadr, p, n).mean() for n, p in self._passages.items()]))

        name = "-".join(map(str, [variant_name(settings, self._epochs), *extraction]))
        return float(cached(self._results / f"{name}.json", f"Scoring {point}", compute))

    def _trained(self, settings: PositionSettings) -> Positions:
        return self._reader.positions(position_variant(self._run, settings, self._epochs))
