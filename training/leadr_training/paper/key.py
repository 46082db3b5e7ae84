"""Labels, balanced batches and training for the key-sentence models."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from leadr.predictions import Floats
from leadr_training.paper.fitting import DEV_SENTENCES, best_device, fit
from leadr_training.paper.key_networks import KeyModel
from leadr_training.paper.stories import Rows, Stories

# The share of sentences that the paper's threshold of 0.9 labels with its own vectors.
KEY_SHARE = 0.108
_KEYS_A_BATCH = 32
# How far from a key sentence its counterexample may stand.
_NEARBY = 10
# Sentences of like length are convolved together, so that little time goes on padding.
_GROUP = 64
_SCORED_AT_ONCE = 1024


def key_threshold(train: Stories) -> float:
    """A sentence is a key sentence if its likeness to a highlight is at least this."""
    return float(np.quantile(train.likeness, 1 - KEY_SHARE, method="higher"))


def train_key(model: KeyModel, train: Stories, dev: Stories, epochs: int, seed: int) -> None:
    random, threshold = np.random.default_rng(seed), key_threshold(train)
    model.to(best_device())
    optimizer = torch.optim.AdamW(model.parameters(), 1e-3, weight_decay=0.1)

    def epoch_losses() -> Iterator[Tensor]:
        for rows in balanced_batches(train, threshold, random):
            logits = _logits(model, train, rows)
            labels = torch.from_numpy(train.likeness[rows] >= threshold).to(logits)
            yield functional.binary_cross_entropy_with_logits(logits, labels)
        for group in optimizer.param_groups:
            group["lr"] /= 2

    def dev_loss() -> float:
        count = min(len(dev), DEV_SENTENCES)
        return balanced_loss(key_logits(model, dev, count), dev.likeness[:count] >= threshold)

    fit(model, optimizer, epochs, epoch_losses, dev_loss)


def balanced_batches(
    stories: Stories, threshold: float, random: np.random.Generator
) -> Iterator[Rows]:
    """Each key sentence once, 32 to a batch, then for each another sentence from near it.

    A story's key sentences stay together, as their windows overlap and are then encoded once.
    """
    keys = np.flatnonzero(stories.likeness >= threshold)
    story_ranks = random.permutation(len(stories.starts))
    keys = keys[np.argsort(story_ranks[stories.story_of(keys)], kind="stable")]
    for start in range(0, len(keys), _KEYS_A_BATCH):
        batch = keys[start : start + _KEYS_A_BATCH]
        around = _windows(stories, batch, 2 * _NEARBY + 1)
        eligible = (around >= 0) & (stories.likeness[around] < threshold)
        drawn = around[range(len(batch)), (eligible * (1 + random.random(around.shape))).argmax(1)]
        paired = eligible.any(1)
        if paired.any():
            yield np.concatenate([batch[paired], drawn[paired]])


@torch.no_grad()
def key_logits(model: KeyModel, stories: Stories, count: int) -> Floats:
    """The logits of the first `count` rows."""
    batches = np.split(np.arange(count), range(_SCORED_AT_ONCE, count, _SCORED_AT_ONCE))
    return torch.cat([_logits(model, stories, rows) for rows in batches]).cpu().numpy()


def balanced_loss(logits: Floats, labels: np.ndarray) -> float:
    """Cross-entropy with both classes weighing the same, as they do in training."""
    losses = np.logaddexp(0, np.where(labels, -logits, logits))
    return float(np.mean([losses[side].mean() for side in (labels, ~labels) if side.any()]))


def _logits(model: KeyModel, stories: Stories, rows: Rows) -> Tensor:
    device = model.table.vectors.device
    windows = _windows(stories, rows, model.network.window)
    needed = np.unique(windows[windows >= 0])
    by_length = np.argsort(stories.phrases.lengths[needed], kind="stable")
    groups = np.array_split(needed[by_length], max(len(needed) // _GROUP, 1))
    pooled = [model.pooled(stories.phrases.padded(group).to(device)) for group in groups]
    places = np.where(windows >= 0, np.argsort(by_length)[np.searchsorted(needed, windows)], -1)
    vectors = model.standardize(torch.cat(pooled))
    return model.network.at(vectors, torch.from_numpy(places).to(device))


def _windows(stories: Stories, rows: Rows, size: int) -> Rows:
    """The rows around each row, with -1 for those outside its story."""
    own = stories.story_of(rows)[:, None]
    around = rows[:, None] + np.arange(size) - size // 2
    offsets = around - stories.starts[own]
    return np.where((offsets >= 0) & (offsets < stories.lengths[own]), around, -1)
