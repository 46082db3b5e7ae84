"""What the position model predicts on the test stories: LeadR's Figures 1, 3 and 5."""

from typing import NamedTuple

import numpy as np

from leadr.coherence import coherence
from leadr.predictions import QUANTILES, Floats
from leadr_training.intervals import mean_interval, ratio_interval
from leadr_training.paper.training import PaperRun
from leadr_training.reproduction.joined import stories_of
from leadr_training.reproduction.readers import Reader
from leadr_training.reproduction.tables import table
from leadr_training.summarizers import Passage

_HIGHLIGHTS = 4
_EDGE = 5
# The paper takes its stories of 15 to 20 sentences, which are about its shortest fifth.
_SHORT_SHARE = 0.2


class Predicted(NamedTuple):
    # The PPDs of each test story, in the corpus's order.
    stories: list[Floats]
    # Figure 5: by title, the mean PPD of each sentence in turn.
    means: dict[str, Floats]


def predict_positions(run: PaperRun) -> Predicted:
    stories, positions = stories_of(run, "test"), Reader(run).positions(run.position())
    each = [positions(story) for story in stories]
    longest = np.quantile([len(story) for story in each], _SHORT_SHARE)
    short = [story for story in each if _EDGE <= len(story) <= longest]
    gold = [positions(Passage(s.reference)) for s in stories if len(s.reference) == _HIGHLIGHTS]
    groups = {
        f"Gold summaries ({len(gold)})": gold,
        f"Openings ({len(short)})": [story[:_EDGE] for story in short],
        f"Endings ({len(short)})": [story[-_EDGE:] for story in short],
    }
    return Predicted(each, {title: np.mean(ppds, 0) for title, ppds in groups.items() if ppds})


def position_tables(predicted: Predicted) -> str:
    lengths = [len(story) for story in predicted.stories]
    right = [
        (story.argmax(1) == np.arange(len(story)) * QUANTILES // len(story)).sum()
        for story in predicted.stories
    ]
    taus = [tau for story in predicted.stories if (tau := coherence(story.tolist())) is not None]
    quality = [
        ["Right quantile, %", ratio_interval(right, lengths).text(scale=100), "9.1"],
        ["Kendall's tau", mean_interval(taus).text(digits=2), "0"],
    ]
    shares = [
        [title, *(f"{100 * share:.0f}" for share in (ppd[0], ppd[1:-1].mean(), ppd[-1]))]
        for title, ppds in predicted.means.items()
        for ppd in ppds[:1]
    ]
    header = ["First sentence of", "First quantile, %", "Each middle one, %", "Last, %"]
    return f"{table(['Test stories', 'Model', 'Chance'], quality)}\n\n{table(header, shares)}"
