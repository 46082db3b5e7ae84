"""Tang's experiments: his two models on his six measures, and the sweep over window sizes."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score

from leadr.predictions import Floats
from leadr_training.intervals import Interval, ratio_interval
from leadr_training.paper.key import balanced_loss, key_logits, key_threshold
from leadr_training.paper.key_networks import KeyModel
from leadr_training.paper.stories import Stories
from leadr_training.paper.training import PaperRun
from leadr_training.reproduction.joined import stories_of
from leadr_training.reproduction.tables import table
from leadr_training.reproduction.variants import feed_forward
from leadr_training.stages import cached

WINDOWS = (1, 3, 5, 7, 11, 15)
_RESAMPLES = 1000

# For each story: true negatives, false positives, false negatives and true positives.
Confusions = NDArray[np.int64]


def key_sentence_tables(run: PaperRun) -> str:
    stories_of(run, "test")
    test, threshold = run.stories("test"), key_threshold(run.stories("train"))
    labels = test.likeness >= threshold
    places = np.arange(len(test)) - np.repeat(test.starts, test.lengths)
    logits = {
        "Feed-forward": _logits(run, "feed-forward-7", partial(feed_forward, run), "test"),
        "CNN": _logits(run, "cnn", run.key, "test"),
        "First three sentences": (2.5 - places).astype(np.float32),
    }
    confusions = {name: _confusions(test, labels, scores > 0) for name, scores in logits.items()}
    each = [measures(counts) for counts in confusions.values()]
    rows = [[name, *(column[name].text(scale=100) for column in each)] for name in each[0]]
    rows.append(["ROC AUC", *(f"{100 * roc_auc_score(labels, s):.1f}" for s in logits.values())])
    rows.append(["[[TN, FP], [FN, TP]]", *(_matrix(counts) for counts in confusions.values())])
    gain = _f1_gain(confusions["CNN"], confusions["Feed-forward"])
    return (
        f"A likeness of {threshold:.3f} labels {labels.mean():.1%} of {len(test):,} test sentences."
        f"\n\n{table(['%', *logits], rows)}\n\n"
        f"F1 of the CNN less that of the feed-forward model: {gain.text(scale=100, signed=True)}"
    )


def window_losses(run: PaperRun) -> dict[int, float]:
    """The feed-forward model's dev loss for each size of window."""
    labels = run.stories("dev").likeness >= key_threshold(run.stories("train"))
    return {
        size: balanced_loss(
            _logits(run, f"feed-forward-{size}", partial(feed_forward, run, size), "dev"), labels
        )
        for size in WINDOWS
    }


def measures(confusions: Confusions) -> dict[str, Interval]:
    true_no, false_yes, false_no, true_yes = confusions.T
    return {
        "Accuracy": ratio_interval(true_no + true_yes, confusions.sum(1)),
        "NPV": ratio_interval(true_no, true_no + false_no),
        "TNR": ratio_interval(true_no, true_no + false_yes),
        "PPV (precision)": ratio_interval(true_yes, true_yes + false_yes),
        "TPR (recall)": ratio_interval(true_yes, true_yes + false_no),
        "F1": ratio_interval(2 * true_yes, 2 * true_yes + false_yes + false_no),
    }


def _logits(run: PaperRun, name: str, model: Callable[[], KeyModel], split: str) -> Floats:
    stories = run.stories(split)
    file = run.work / "results" / "key-sentences" / f"{name}-{split}.json"
    label = f"Scoring the {split} stories with {name}"
    scores = cached(file, label, lambda: key_logits(model(), stories, len(stories)).tolist())
    return np.array(scores, np.float32)


def _confusions(stories: Stories, labels: NDArray[np.bool], said: NDArray[np.bool]) -> Confusions:
    return np.add.reduceat(np.eye(4, dtype=np.int64)[2 * labels + said], stories.starts)


def _matrix(confusions: Confusions) -> str:
    return str(confusions.sum(0).reshape(2, 2).tolist())


def _f1_gain(one: Confusions, other: Confusions) -> Interval:
    """Paired: both models are scored on the same resampled stories."""

    def f1(confusions: Confusions) -> float:
        _, false_yes, false_no, true_yes = confusions.sum(0)
        return float(2 * true_yes / max(2 * true_yes + false_yes + false_no, 1))

    random = np.random.default_rng(0)
    draws = (random.integers(len(one), size=len(one)) for _ in range(_RESAMPLES))
    low, high = np.percentile([f1(one[draw]) - f1(other[draw]) for draw in draws], [2.5, 97.5])
    return Interval(f1(one) - f1(other), float(low), float(high))
