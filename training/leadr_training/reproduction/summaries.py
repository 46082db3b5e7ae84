"""LeadR's Table 3, with the Last-3 check, an oracle, and ROUGE for the key-sentence models."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from leadr_training.intervals import mean_interval
from leadr_training.paper.position import PositionSettings
from leadr_training.paper.training import PaperRun
from leadr_training.reproduction.joined import MOST_JOINED, joined, rouge_of, stories_of
from leadr_training.reproduction.readers import Reader
from leadr_training.reproduction.tables import table
from leadr_training.reproduction.variants import feed_forward, position_variant
from leadr_training.stages import cached, track
from leadr_training.summarizers import BASELINES, Passage, Summarizer

SIZES = range(1, MOST_JOINED + 1)
# sumy's cost grows with the square of a passage or faster, so a reduced run gives it the first few.
_SLOW = {"Luhn": 100, "SumBasic": 100, "LSA": 100, "TextRank": 100, "LexRank": 60, "KLSum": 20}
# On longer passages than this KLSum takes seconds for each, and a reduced run leaves them out.
_KLSUM_MOST_JOINED = 3
_NOT_RUN = "not run"
_COMPARISONS = [
    ("LeadR", "Lead"),
    ("LeadR", "Lead-multi"),
    *(("LeadR", name) for name in ("Luhn", "SumBasic", "LSA", "TextRank", "LexRank", "KLSum")),
    *(("LeadR", f"LeadR, {name}") for name in ("λ = 1", "λ = 0", "averaged")),
    ("Key CNN", "Lead-multi"),
    ("Key CNN", "LeadR"),
    ("Key CNN", "Key feed-forward"),
]

# By method and number of stories: a row of ROUGE-1, -2 and -L for each passage.
Scores = dict[str, dict[int, NDArray[np.float64]]]


def summary_tables(run: PaperRun, full: bool) -> str:
    scores = _scores(run, full)
    header = [f"{size}X" for size in SIZES]
    counts = table(
        ["Passages", *header],
        [[name, *(len(scores[name][size]) for size in SIZES)] for name in ("Lead", *_SLOW)],
    )
    means = table(
        ["ROUGE-1 / 2 / L", *header],
        [[name, *map(_with_margins, sized.values())] for name, sized in scores.items()],
    )
    margins = table(
        ["Margin in ROUGE-2", *header],
        [
            [f"{one} over {other}", *(_margin(scores[one][n], scores[other][n]) for n in SIZES)]
            for one, other in _COMPARISONS
        ],
    )
    return "\n\n".join([counts, means, margins])


def _scores(run: PaperRun, full: bool) -> Scores:
    stories = stories_of(run, "test")
    scores: Scores = {}
    for name, create in _methods(run).items():
        scores[name] = {}
        for size in SIZES:
            passages = joined(stories, size, run.seed)[: None if full else _SLOW.get(name)]
            if name == "KLSum" and size > _KLSUM_MOST_JOINED and not full:
                scores[name][size] = np.zeros((0, 3))
                continue
            slug = "-".join(name.lower().replace("λ =", "balance").replace(",", "").split())
            file = run.work / "results" / "summaries" / f"{slug}-{size}x-{len(passages)}.json"
            compute = partial(_score, create, passages, size)
            scores[name][size] = np.array(cached(file, f"{name} on {size}X", compute))
    return scores


def _score(create: Callable[[], Summarizer], passages: list[Passage], size: int) -> object:
    return rouge_of(create(), track(passages, "passages", len(passages)), size).tolist()


def _methods(run: PaperRun) -> dict[str, Callable[[], Summarizer]]:
    """Each is made on demand, so that a result already kept loads no model."""
    reader = Reader(run)
    published = cache(lambda: reader.positions(run.position()))

    def averaged() -> Summarizer:
        settings = PositionSettings(resolution=1, averaged=True)
        model = position_variant(run, settings, run.options.position_epochs)
        return reader.leadr(reader.positions(model))

    return {name: partial(BASELINES.__getitem__, name) for name in BASELINES} | {
        "LeadR": lambda: reader.leadr(published()),
        "LeadR, λ = 1": lambda: reader.leadr(published(), balance=1),
        "LeadR, λ = 0": lambda: reader.leadr(published(), balance=0),
        "LeadR, averaged": averaged,
        "Key feed-forward": lambda: reader.key_sentences(feed_forward(run)),
        "Key CNN": lambda: reader.key_sentences(run.key()),
    }


def _with_margins(scores: NDArray[np.float64]) -> str:
    if not len(scores):
        return _NOT_RUN
    intervals = map(mean_interval, scores.T)
    return " / ".join(f"{value:.1f}±{(high - low) / 2:.1f}" for value, low, high in intervals)


def _margin(one: NDArray[np.float64], other: NDArray[np.float64]) -> str:
    """Paired, on the passages that both summarized."""
    shared = min(len(one), len(other))
    if not shared:
        return _NOT_RUN
    return mean_interval(one[:shared, 1] - other[:shared, 1]).text(signed=True)
