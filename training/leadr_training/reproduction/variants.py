"""The models that the papers compare theirs with, each trained once in the work folder."""

from dataclasses import astuple

from leadr_training.paper.key import train_key
from leadr_training.paper.key_networks import WINDOW, FeedForward
from leadr_training.paper.position import PositionModel, PositionSettings, train_position
from leadr_training.paper.training import PaperRun


def position_variant(run: PaperRun, settings: PositionSettings, epochs: int) -> PositionModel:
    name = f"variants/position-{variant_name(settings, epochs)}"
    return run.trained(name, lambda: PositionModel(run.table, settings), train_position, epochs)


def variant_name(settings: PositionSettings, epochs: int) -> str:
    *values, layers, averaged = astuple(settings)
    return "-".join(map(str, [*values, *layers, "mean" if averaged else "sum", epochs]))


def feed_forward(run: PaperRun, window: int = WINDOW) -> FeedForward:
    name, epochs = f"variants/feed-forward-{window}", run.options.key_epochs
    return run.trained(name, lambda: FeedForward(run.table, window), train_key, epochs)
